import { OctagonX } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { useMissingRole } from '#console/api/me.ts';
import type { Button } from '#console/ui/button.tsx';
import { lazyOverlay } from '#console/ui/lazy-component.tsx';
import { DialogButton } from '#console/ui/dialog-button.tsx';

const StopDialog = lazyOverlay(() => import('./stop-dialog.tsx'), 'StopDialog');

export function StopButton(look: ComponentProps<typeof Button>): ReactNode {
  return (
    <DialogButton
      icon={OctagonX}
      disabledReason={useMissingRole('engageStop')}
      dialog={(close) => <StopDialog onClose={close} />}
      {...look}
    />
  );
}
