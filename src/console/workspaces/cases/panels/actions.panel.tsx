import {
  ChevronDown,
  CircleCheck,
  CircleSlash,
  Forward,
  Pause,
  Play,
  RotateCcw,
  UserRound,
  type LucideIcon,
} from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useMissingRole } from '#console/api/me.ts';
import { Button } from '#console/ui/button.tsx';
import { lazyOverlay } from '#console/ui/lazy-component.tsx';
import { Menu } from '#console/ui/menu.tsx';
import { allowsAction, hasEnded } from '#core/cases/case-rules.ts';
import { labelOf } from '#core/text/words.ts';
import type { CaseAction } from '#generated/api.ts';
import type { CaseProps } from '../case-props.ts';

const CaseActionDialog = lazyOverlay(() => import('../case-action-dialog.tsx'), 'CaseActionDialog');
const HandOverDialog = lazyOverlay(() => import('../handover/hand-over-dialog.tsx'), 'HandOverDialog');

const ICONS: Record<CaseAction, LucideIcon> = {
  assign: UserRound,
  pause: Pause,
  resume: Play,
  close: CircleCheck,
  cancel: CircleSlash,
  reopen: RotateCcw,
};

export function CaseActions({ theCase }: CaseProps): ReactNode {
  const [action, setAction] = useState<CaseAction | 'hand_over'>();
  const missingRole = useMissingRole('actOnCase');
  const close = (): void => setAction(undefined);
  if (missingRole) return <Button disabledReason={missingRole}>Actions</Button>;
  return (
    <>
      <Menu
        label="Actions"
        items={[
          ...(Object.keys(ICONS) as CaseAction[])
            .filter((each) => allowsAction(theCase.state, each))
            .map((each) => ({
              label: `${labelOf(each)}…`,
              icon: ICONS[each],
              onAction: () => setAction(each),
            })),
          !hasEnded(theCase.state) && {
            label: 'Hand over…',
            icon: Forward,
            onAction: () => setAction('hand_over'),
          },
        ]}
      >
        Actions <ChevronDown aria-hidden className="size-3.5 text-muted" />
      </Menu>
      {action === 'hand_over' ? (
        <HandOverDialog theCase={theCase} onClose={close} />
      ) : (
        action && <CaseActionDialog theCase={theCase} action={action} onClose={close} />
      )}
    </>
  );
}
