import type { ReactNode } from 'react';
import type { Handover } from '../../../../generated/api.ts';
import { useCommand } from '../../../api/use-command.ts';
import { useDraft } from '../../../api/use-draft.ts';
import { FormDialog } from '../../../ui/dialog.tsx';
import { TextArea } from '../../../ui/fields.tsx';

export function WithdrawDialog({
  handover,
  onClose,
}: {
  handover: Handover;
  onClose: () => void;
}): ReactNode {
  const { id, row_version, sub_case } = handover;
  const command = useCommand('/handovers/{id}/withdraw');
  const [reason, setReason, discardReason] = useDraft(`withdraw.${id}`, '');

  async function withdraw(): Promise<void> {
    if (!(await command.run({ params: { path: { id } }, body: { row_version, reason } }))) return;
    discardReason();
    onClose();
  }

  return (
    <FormDialog
      title={`Withdraw ${id}`}
      description={
        sub_case
          ? `${sub_case.id} stays open for its owner to end, and loses any access that it inherited.`
          : 'It leaves the Inbox, and no sub-case is opened.'
      }
      command={command}
      variant="danger"
      submitLabel="Withdraw the handover"
      onSubmit={withdraw}
      onClose={onClose}
    >
      <TextArea
        autoFocus
        required
        name="reason"
        label="Reason"
        maxLength={8000}
        value={reason}
        onChange={setReason}
      />
    </FormDialog>
  );
}
