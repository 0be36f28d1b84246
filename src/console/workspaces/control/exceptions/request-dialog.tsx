import { useNavigate } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { useDraftCommand } from '#console/api/use-command.ts';
import { TargetSelect } from '#console/domain/control/target-select.tsx';
import { binderOf } from '#console/ui/bind.ts';
import { FormDialog } from '#console/ui/dialog.tsx';
import { Select, TextArea, TextField } from '#console/ui/fields.tsx';
import { formatExact } from '#console/ui/format-time.ts';
import { countOf } from '#core/text/words.ts';
import { secondsAfter } from '#core/time/instant.ts';
import type { ExceptionScope } from '#generated/api.ts';

const EMPTY = { rule: '', scope: 'case' as ExceptionScope, target: '', reason: '', hours: '24' };
const SCOPES = [
  { value: 'case', label: 'One case' },
  { value: 'agent', label: 'One agent' },
  { value: 'connector', label: 'One connector' },
  { value: 'module', label: 'One module' },
] as const;
const LIFETIMES = Object.entries({
  1: '1 hour',
  8: '8 hours',
  24: '1 day',
  72: '3 days',
  168: '7 days',
  720: '30 days',
  1440: '60 days',
}).map(([value, label]) => ({ value, label }));

export function RequestDialog({ onClose }: { onClose: () => void }): ReactNode {
  const navigate = useNavigate();
  const [command, draft, setDraft] = useDraftCommand('/control/exceptions', 'new-exception', EMPTY);
  const bind = binderOf(draft, setDraft);
  // Fixed for as long as the dialog is open, so that a retry is the same request.
  const [openedAt] = useState(() => new Date().toISOString());
  const { hours, ...wanted } = draft;
  const expires_at = secondsAfter(openedAt, Number(hours) * 3600);
  const rules = (api.useQuery('get', '/control/policies').data?.items ?? []).flatMap(({ policy }) =>
    policy.rules
      .filter(({ effect, passkey }) => (effect === 'gate' && !passkey) || effect === 'hold')
      .map(({ id, effect, reason, approvals = 1 }) => ({
        value: `${policy.name}/${id}`,
        label: `${policy.name}/${id} (${effect})`,
        hint: `${reason} Waiving it takes ${countOf(approvals, 'approver')} other than you.`,
      })),
  );

  async function submit(): Promise<void> {
    const asked = await command.run({ body: { ...wanted, expires_at } });
    if (!asked) return;
    await navigate({ to: '/control/exceptions/$id', params: { id: asked.id } });
  }

  return (
    <FormDialog
      title="Ask for an exception"
      description="It waives one gate or hold rule. A write that another such rule matches, or that brings its own shape, still waits for a person. No deny or stop is ever lifted."
      command={command}
      submitLabel="Send to an approver"
      onSubmit={submit}
      onClose={onClose}
    >
      <Select
        autoFocus
        required
        label="Rule"
        options={[{ value: '', label: 'Choose…' }, ...rules]}
        hint={rules.find(({ value }) => value === draft.rule)?.hint}
        {...bind('rule')}
      />
      <div className="grid gap-3 sm:grid-cols-2">
        <Select
          label="Applies to"
          options={SCOPES}
          value={draft.scope}
          onChange={(scope) => setDraft({ ...draft, scope, target: '' })}
        />
        {draft.scope === 'case' ? (
          <TextField required label="Case" placeholder="CS-12" maxLength={200} {...bind('target')} />
        ) : (
          <TargetSelect scope={draft.scope} {...bind('target')} />
        )}
      </div>
      <Select
        label="Lasts"
        options={LIFETIMES}
        hint={`Until ${formatExact(expires_at)}`}
        {...bind('hours')}
        name="expires_at"
      />
      <TextArea required label="Reason" maxLength={8000} {...bind('reason')} />
    </FormDialog>
  );
}
