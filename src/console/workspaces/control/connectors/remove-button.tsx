import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Connector } from '#generated/api.ts';
import { useMissingRole } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { DialogButton } from '#console/ui/dialog-button.tsx';
import { FormDialog } from '#console/ui/dialog.tsx';

function RemoveDialog({
  connector: { id, row_version },
  onClose,
}: {
  connector: Connector;
  onClose: () => void;
}): ReactNode {
  const command = useCommand('/control/connectors/{id}/remove');
  async function remove(): Promise<void> {
    if (await command.run({ params: { path: { id } }, body: { row_version } })) onClose();
  }
  return (
    <FormDialog
      title={`Remove ${id}`}
      variant="danger"
      submitLabel="Remove the connector"
      command={command}
      onSubmit={remove}
      onClose={onClose}
    >
      <p>
        Agents can no longer read or change this system. Its writes stay in the log, but cannot be reverted or
        read back unless a connector with the same id and address is added again.
      </p>
    </FormDialog>
  );
}

export function RemoveButton({ connector }: { connector: Connector }): ReactNode {
  return (
    <DialogButton
      size="sm"
      icon={Trash2}
      disabledReason={useMissingRole('removeConnector')}
      dialog={(close) => <RemoveDialog connector={connector} onClose={close} />}
    >
      Remove
    </DialogButton>
  );
}
