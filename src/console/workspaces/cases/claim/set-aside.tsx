import { type ReactNode } from 'react';
import type { Claim, ClaimEvidence } from '#generated/api.ts';
import { useMissingRole } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { ReasonDialog } from '#console/domain/reason-dialog.tsx';
import { DialogButton } from '#console/ui/dialog-button.tsx';

interface Props {
  claim: Claim;
  piece: ClaimEvidence;
}

function SetAsideDialog({
  claim: { id, row_version },
  piece,
  onClose,
}: Props & { onClose: () => void }): ReactNode {
  const command = useCommand('/claims/{id}/set-aside');
  return (
    <ReasonDialog
      title="Set this failed check aside"
      description="Do this only when the check itself was wrong. It stays on the claim, with your name and reason, and the verdict is worked out without it."
      submitLabel="Set aside and decide again"
      variant="danger"
      command={command}
      draftName={`set-aside.${id}`}
      run={(reason) =>
        command.run({ params: { path: { id } }, body: { row_version, evidence_id: piece.id, reason } })
      }
      label="Why was the check wrong?"
      onClose={onClose}
    />
  );
}

export function SetAside(props: Props): ReactNode {
  return (
    <p className="flex items-center gap-1 text-muted">
      Was the check itself wrong?
      <DialogButton
        size="sm"
        variant="quiet"
        className="underline"
        disabledReason={useMissingRole('setEvidenceAside')}
        dialog={(close) => <SetAsideDialog {...props} onClose={close} />}
      >
        Set aside…
      </DialogButton>
    </p>
  );
}
