import { Eye } from 'lucide-react';
import { type ReactNode } from 'react';
import { useMissingRole } from '#console/api/me.ts';
import { DialogButton } from '#console/ui/dialog-button.tsx';
import { lazyOverlay } from '#console/ui/lazy-component.tsx';

const RevealDialog = lazyOverlay(() => import('./reveal-dialog.tsx'), 'RevealDialog');

function HandleButton({ id, caseId }: { id: string; caseId?: string }): ReactNode {
  return (
    <DialogButton
      size="sm"
      icon={Eye}
      disabledReason={useMissingRole('revealHandle')}
      dialog={(close) => <RevealDialog id={id} caseId={caseId} onClose={close} />}
    >
      Reveal {id}
    </DialogButton>
  );
}

/** A reveal is recorded on `caseId`, or else on the case that holds the handle. */
export function HandleButtons({ ids, caseId }: { ids: readonly string[]; caseId?: string }): ReactNode {
  return (
    <div className="flex max-h-64 flex-wrap gap-1.5 overflow-y-auto text-sm *:-outline-offset-2">
      {ids.map((id) => (
        <HandleButton key={id} id={id} caseId={caseId} />
      ))}
    </div>
  );
}
