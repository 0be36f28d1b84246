import type { ReactNode } from 'react';
import type { Handover } from '#generated/api.ts';
import { useCommand } from '#console/api/use-command.ts';
import { ReasonDialog } from '#console/domain/reason-dialog.tsx';

export function WithdrawDialog({
  handover,
  onClose,
}: {
  handover: Handover;
  onClose: () => void;
}): ReactNode {
  const { id, row_version, sub_case } = handover;
  const command = useCommand('/handovers/{id}/withdraw');

  return (
    <ReasonDialog
      title={`Withdraw ${id}`}
      description={
        sub_case
          ? `${sub_case.id} stays open for its owner to end, and loses any access that it inherited.`
          : 'It leaves the Inbox, and no sub-case is opened.'
      }
      command={command}
      variant="danger"
      submitLabel="Withdraw the handover"
      draftName={`withdraw.${id}`}
      run={(reason) => command.run({ params: { path: { id } }, body: { row_version, reason } })}
      onClose={onClose}
    />
  );
}
