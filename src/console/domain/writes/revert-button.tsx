import { useNavigate } from '@tanstack/react-router';
import { Undo2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useMissingRole } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { useDraft } from '#console/api/use-draft.ts';
import { DialogButton } from '#console/ui/dialog-button.tsx';
import { FormDialog } from '#console/ui/dialog.tsx';
import { ReasonField } from '#console/ui/fields.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Prose, Text } from '#console/ui/text.tsx';
import { effectOf } from '#core/writes/effect.ts';
import { obstacleToReverting } from '#core/writes/states.ts';
import { countRows } from '#core/writes/steps.ts';
import type { Write } from '#generated/api.ts';
import { useEndedCase } from './use-ended-case.ts';

function RevertDialog({ write, onClose }: { write: Write; onClose: () => void }): ReactNode {
  const command = useCommand('/writes/{id}/revert');
  const navigate = useNavigate();
  const [reason, setReason, discardReason] = useDraft(`revert.${write.id}`, '');
  const [refusal, setRefusal] = useState<string | null>(null);
  const effect = write.effect ?? effectOf(write.packet);

  async function propose(): Promise<void> {
    const revert = await command.run({
      params: { path: { id: write.id } },
      body: { row_version: write.row_version, reason },
    });
    if (!revert?.gate_id) return setRefusal(revert?.reason ?? null);
    discardReason();
    onClose();
    await navigate({ to: '/gates/$id', params: { id: revert.gate_id } });
  }

  return (
    <FormDialog
      title={`Revert ${write.id}`}
      description="A revert is a write of its own. Nothing changes until someone else approves it."
      command={command}
      submitLabel="Send the revert to a gate"
      onSubmit={propose}
      onClose={onClose}
    >
      <p>
        It takes back what {write.id} did, which was to {write.consequence}. The approver sees every row.
      </p>
      {effect.revert_leaves.length > 0 && (
        <Notice tone="warn" title="A revert will not take back everything">
          <ul>
            {effect.revert_leaves.map(({ table, rows, why }) => (
              <li key={table + why}>
                <Text>{`${table}${rows === null ? '' : `, ${countRows(rows)}`}: ${why}`}</Text>
              </li>
            ))}
          </ul>
        </Notice>
      )}
      <ReasonField value={reason} onChange={setReason} />
      {refusal && (
        <Notice tone="bad" title="The revert was refused">
          <Prose>{refusal}</Prose>
        </Notice>
      )}
    </FormDialog>
  );
}

export function RevertButton({ write }: { write: Write }): ReactNode {
  const missingRole = useMissingRole('revertWrite');
  const ended = useEndedCase(write.case_id);
  return (
    <DialogButton
      size="sm"
      icon={Undo2}
      disabledReason={obstacleToReverting(write) ?? missingRole ?? ended}
      dialog={(close) => <RevertDialog write={write} onClose={close} />}
    >
      Revert
    </DialogButton>
  );
}
