import { useState, type ReactNode } from 'react';
import type { NewWebhook } from '#generated/api.ts';
import { useCommand } from '#console/api/use-command.ts';
import { binderOf } from '#console/ui/bind.ts';
import { CheckboxGroup } from '#console/ui/checkbox-group.tsx';
import { FormDialog } from '#console/ui/dialog.tsx';
import { Select, TextField } from '#console/ui/fields.tsx';
import { ShownOnceDialog } from '#console/ui/shown-once.tsx';
import { EVENT_OPTIONS } from './events.ts';

const FORMATS = [
  { value: 'slack', label: 'Slack message' },
  { value: 'json', label: 'JSON' },
] as const;

const EMPTY: Required<NewWebhook> = {
  name: '',
  url: '',
  format: 'slack',
  events: ['gate.opened', 'question.asked', 'kill_switch.changed'],
  secret_variable: '',
};

export function AddWebhook({ onClose }: { onClose: () => void }): ReactNode {
  // Not a stored draft: the address is often a secret.
  const [body, setBody] = useState(EMPTY);
  const [secret, setSecret] = useState<string | null>();
  const add = useCommand('/control/webhooks');
  const bind = binderOf(body, setBody);

  async function submit(): Promise<void> {
    const added = await add.run({ body });
    if (added?.webhook.secret_variable) onClose();
    else setSecret(added?.secret);
  }

  if (secret !== undefined) {
    return (
      <ShownOnceDialog
        title="The webhook is added"
        label="Signing secret"
        secret={secret}
        ifLost="For a new one, add the webhook again."
        onClose={onClose}
      >
        With this secret, a receiver can check that a delivery came from this server. Slack does not need it.
      </ShownOnceDialog>
    );
  }
  return (
    <FormDialog
      title="Add a webhook"
      description="It receives the titles of gates and cases, and people’s names. It never receives a packet."
      submitLabel="Add and start sending"
      disabledReason={body.events.length === 0 ? 'Choose at least one event.' : undefined}
      command={add}
      onSubmit={submit}
      onClose={onClose}
    >
      <div className="grid gap-3 sm:grid-cols-2">
        <TextField label="Name" required autoFocus {...bind('name')} />
        <Select label="Format" options={FORMATS} {...bind('format')} />
      </div>
      <TextField
        label="Address"
        inputMode="url"
        required
        hint="Afterwards only its host is shown."
        {...bind('url')}
      />
      <CheckboxGroup label="Events" options={EVENT_OPTIONS} {...bind('events')} />
      <TextField
        label="Secret variable"
        placeholder="COUNTERSIGN_WEBHOOK_SECRET"
        hint="Optional: the server’s environment variable that holds the signing secret. If empty, one is made."
        {...bind('secret_variable')}
      />
    </FormDialog>
  );
}
