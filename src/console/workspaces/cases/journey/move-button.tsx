import { ArrowRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { blockersOf, statusInWords } from '#core/cases/journey-rules.ts';
import type { Journey, JourneyStage } from '#generated/api.ts';
import { useMissingRole } from '#console/api/me.ts';
import { Button } from '#console/ui/button.tsx';
import { lazyOverlay } from '#console/ui/lazy-component.tsx';

const MoveDialog = lazyOverlay(() => import('./move-dialog.tsx'), 'MoveDialog');

export function MoveButton({ journey, from }: { journey: Journey; from: JourneyStage }): ReactNode {
  // Held from the click on, so that the dialog does not change under its user when an agent moves the case.
  const [leaving, setLeaving] = useState<JourneyStage>();
  const missingRole = useMissingRole('enterStage');
  const usual = journey.stages.find(({ key }) => key === from.next[0]);
  const blocked = blockersOf(from)
    .map((need) => `${need.name} ${statusInWords(need)}.`)
    .join(' ');
  return (
    <>
      {usual && (
        <Button
          size="sm"
          icon={ArrowRight}
          disabledReason={blocked || missingRole}
          onClick={() => setLeaving(from)}
        >
          Move to {usual.name}…
        </Button>
      )}
      {leaving && <MoveDialog journey={journey} from={leaving} onClose={() => setLeaving(undefined)} />}
    </>
  );
}
