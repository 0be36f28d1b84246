import { Eye } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMissingRole } from '#console/api/me.ts';
import { DialogButton } from '#console/ui/dialog-button.tsx';
import { lazyOverlay } from '#console/ui/lazy-component.tsx';
import { countOf } from '#core/text/words.ts';
import { MOST_REVEALED } from '#core/writes/masked.ts';
import type { RevealDialogProps } from './reveal-dialog.tsx';

const RevealMaskedDialog = lazyOverlay(() => import('./reveal-dialog.tsx'), 'RevealMaskedDialog');

export function RevealButton(props: Omit<RevealDialogProps, 'onClose'>): ReactNode {
  const missingRole = useMissingRole('revealMaskedValues');
  if (props.handles.length === 0) return null;
  return (
    <DialogButton
      size="sm"
      icon={Eye}
      disabledReason={missingRole}
      dialog={(close) => <RevealMaskedDialog {...props} onClose={close} />}
    >
      Reveal {countOf(Math.min(props.handles.length, MOST_REVEALED), 'value')}
    </DialogButton>
  );
}
