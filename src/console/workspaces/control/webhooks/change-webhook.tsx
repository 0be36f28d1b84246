import { useState, type ReactNode } from 'react';
import type { Webhook } from '#generated/api.ts';
import { useCommand } from '#console/api/use-command.ts';
import { binderOf } from '#console/ui/bind.ts';
import { CheckboxGroup } from '#console/ui/checkbox-group.tsx';
import { FormDialog } from '#console/ui/dialog.tsx';
import { Checkbox, TextField } from '#console/ui/fields.tsx';
import { EVENT_OPTIONS } from './events.ts';

interface DialogProps {
  webhook: Webhook;
  onClose: () => void;
}

export function EditWebhook({
  webhook: { id, name, events, paused, row_version },
  onClose,
}: DialogProps): ReactNode {
  const [body, setBody] = useState({ name, events, paused, row_version });
  const change = useCommand('/control/webhooks/{id}');
  const bind = binderOf(body, setBody);

  async function submit(): Promise<void> {
    // Once a person has been told of someone else's change, a second try is meant to replace it.
    const shown = change.error ? { ...body, row_version } : body;
    if (await change.run({ params: { path: { id } }, body: shown })) onClose();
  }
  return (
    <FormDialog
      title={`Edit ${name}`}
      submitLabel="Save the webhook"
      disabledReason={body.events.length === 0 ? 'Choose at least one event.' : undefined}
      command={change}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextField label="Name" required autoFocus {...bind('name')} />
      <CheckboxGroup label="Events" options={EVENT_OPTIONS} {...bind('events')} />
      <Checkbox
        label="Paused"
        hint="What happens during a pause is not sent later."
        className="border-t pt-3"
        {...bind('paused')}
      />
    </FormDialog>
  );
}

export function RemoveWebhook({ webhook: { id, name, row_version }, onClose }: DialogProps): ReactNode {
  const remove = useCommand('/control/webhooks/{id}/remove');
  return (
    <FormDialog
      title={`Remove ${name}?`}
      description="Its address, its signing secret and its deliveries are deleted, including those not yet sent."
      submitLabel="Remove the webhook"
      variant="danger"
      command={remove}
      onSubmit={() => remove.run({ params: { path: { id } }, body: { row_version } })}
      onClose={onClose}
    />
  );
}
