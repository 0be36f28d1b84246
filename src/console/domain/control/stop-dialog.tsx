import { useState, type ReactNode } from 'react';
import { useDraftCommand } from '#console/api/use-command.ts';
import { FormDialog } from '#console/ui/dialog.tsx';
import { ReasonField } from '#console/ui/fields.tsx';
import { Segmented } from '#console/ui/segmented.tsx';
import type { StopScope } from '#generated/api.ts';
import { TargetSelect, useTargetOptions } from './target-select.tsx';

const SCOPES = [
  { value: 'all', label: 'All' },
  { value: 'module', label: 'Module' },
  { value: 'connector', label: 'Connector' },
  { value: 'agent', label: 'Agent' },
] as const;

export function StopDialog({ onClose }: { onClose: () => void }): ReactNode {
  // Only the reason is a draft: a narrow scope left from last time must not greet an emergency.
  const [command, reason, setReason] = useDraftCommand('/control/kill-switch', 'stop', '');
  const [{ scope, target }, setCover] = useState({ scope: 'all' as StopScope, target: '' });
  const options = useTargetOptions();
  const cover =
    scope === 'all'
      ? 'all agents'
      : (options[scope].find(({ value }) => value === target)?.label ?? `the ${scope}`);

  async function submit(): Promise<void> {
    if (await command.run({ body: { scope, target: target || undefined, reason } })) onClose();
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
      <ReasonField
        hint="All staff and the stopped agents will read this."

        value={reason}
        onChange={setReason}
      />
    </FormDialog>
  );
}
