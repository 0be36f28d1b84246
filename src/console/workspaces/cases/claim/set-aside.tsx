import { useState, type ReactNode } from 'react';
import type { Claim, ClaimEvidence } from '../../../../generated/api.ts';
import { useMissingRole } from '../../../api/me.ts';
import { useCommand } from '../../../api/use-command.ts';
import { useDraft } from '../../../api/use-draft.ts';
import { Button } from '../../../ui/button.tsx';
import { FormDialog } from '../../../ui/dialog.tsx';
import { TextArea } from '../../../ui/fields.tsx';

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
  const [reason, setReason, discard] = useDraft(`set-aside.${id}`, '');
  async function submit(): Promise<void> {
    if (
      !(await command.run({ params: { path: { id } }, body: { row_version, evidence_id: piece.id, reason } }))
    )
      return;
    discard();
    onClose();
  }
  return (
    <FormDialog
      title="Set this failed check aside"
      description="Do this only when the check itself was wrong. It stays on the claim, with your name and reason, and the verdict is worked out without it."
      submitLabel="Set aside and decide again"
      variant="danger"
      command={command}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextArea
        autoFocus
        required
        name="reason"
        label="Why was the check wrong?"
        maxLength={8000}
        value={reason}
        onChange={setReason}
      />
    </FormDialog>
  );
}

export function SetAside(props: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <p className="flex items-center gap-1 text-muted">
      Was the check itself wrong?
      <Button
        size="sm"
        variant="quiet"
        className="underline"
        disabledReason={useMissingRole('setEvidenceAside')}
        onClick={() => setOpen(true)}
      >
        Set aside…
      </Button>
      {isOpen && <SetAsideDialog {...props} onClose={() => setOpen(false)} />}
    </p>
  );
}
