import type { ReactNode } from 'react';
import { limitsOf } from '#core/writes/connector-limits.ts';
import { TextField } from '#console/ui/fields.tsx';
import type { ConnectorDraft } from './connector-draft.ts';

interface LimitProps {
  draft: ConnectorDraft;
  hasLocks: boolean;
  edit: (fields: Partial<ConnectorDraft>) => void;
}

export function LimitFields({ draft, hasLocks, edit }: LimitProps): ReactNode {
  const usual = limitsOf({ timeout_ms: Number(draft.timeout) * 1000 || undefined });
  return (
    <fieldset className="space-y-1">
      <legend className="font-medium">How much it may take</legend>
      <div className="grid grid-cols-2 gap-3">
        <TextField
          type="number"
          min={2}
          max={50}
          name="settings/pool_size"
          label="Connections at once"
          placeholder={String(usual.pool_size)}
          value={draft.poolSize}
          onChange={(poolSize) => edit({ poolSize })}
        />
        <TextField
          type="number"
          min={1}
          max={5000}
          name="settings/queue_size"
          label="Calls that may wait"
          placeholder={String(usual.queue_size)}
          value={draft.queueSize}
          onChange={(queueSize) => edit({ queueSize })}
        />
        <TextField
          type="number"
          min={0.1}
          max={60}
          step="any"
          name="settings/timeout_ms"
          label="Time-out in seconds"
          placeholder={String(limitsOf({}).timeout_ms / 1000)}
          value={draft.timeout}
          onChange={(timeout) => edit({ timeout })}
        />
        {hasLocks && (
          <TextField
            type="number"
            min={0.05}
            max={59}
            step="any"
            name="settings/lock_wait_ms"
            label="Lock wait in seconds"
            placeholder={String(usual.lock_wait_ms / 1000)}
            value={draft.lockWait}
            onChange={(lockWait) => edit({ lockWait })}
          />
        )}
      </div>
      <p className="text-xs text-muted">
        Each server keeps to these limits. An approved write that finds its target down or locked waits, and
        is tried again.
      </p>
    </fieldset>
  );
}
