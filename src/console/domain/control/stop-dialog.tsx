import { useState, type ReactNode } from 'react';
import type { StopScope } from '#generated/api.ts';
import { useCommand } from '#console/api/use-command.ts';
import { useDraft } from '#console/api/use-draft.ts';
import { FormDialog } from '#console/ui/dialog.tsx';
import { TextArea } from '#console/ui/fields.tsx';
import { Segmented } from '#console/ui/segmented.tsx';
import { TargetSelect, useTargetOptions } from './target-select.tsx';

const SCOPES = [
  { value: 'all', label: 'All' },
  { value: 'module', label: 'Module' },
  { value: 'connector', label: 'Connector' },
  { value: 'agent', label: 'Agent' },
] as const;

export function StopDialog({ onClose }: { onClose: () => void }): ReactNode {
  const command = useCommand('/control/kill-switch');
  // Only the reason is a draft: a narrow scope left from last time must not greet an emergency.
  const [reason, setReason, discardReason] = useDraft('stop', '');
  const [{ scope, target }, setCover] = useState({ scope: 'all' as StopScope, target: '' });
  const options = useTargetOptions();
  const cover =
    scope === 'all'
      ? 'all agents'
      : (options[scope].find(({ value }) => value === target)?.label ?? `the ${scope}`);

  async function submit(): Promise<void> {
    if (!(await command.run({ body: { scope, target: target || undefined, reason } }))) return;
    discardReason();
    onClose();
  }

  return (
    <FormDialog
      title="Stop agents"
      description="No covered write starts, open leases roll back, and covered agents are refused until an admin releases the stop."
      command={command}
      variant="danger"
      submitLabel={`Stop ${cover} now`}
      onSubmit={submit}
      onClose={onClose}
    >
      <Segmented
        label="What to stop"
        options={SCOPES}
        value={scope}
        onChange={(next) => setCover({ scope: next, target: '' })}
      />
      {scope !== 'all' && (
        <TargetSelect scope={scope} value={target} onChange={(next) => setCover({ scope, target: next })} />
      )}
      <TextArea
        autoFocus
        required
        name="reason"
        label="Reason"
        hint="All staff and the stopped agents will read this."
        maxLength={8000}
        rows={2}
        value={reason}
        onChange={setReason}
      />
    </FormDialog>
  );
}
