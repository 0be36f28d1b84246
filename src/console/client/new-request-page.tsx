import { useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { useCommand } from '#console/api/use-command.ts';
import { binderOf } from '#console/ui/bind.ts';
import { Checkbox, TextArea, TextField } from '#console/ui/fields.tsx';
import { Form } from '#console/ui/form.tsx';
import type { Module } from '#generated/api.ts';
import { AttachmentField } from './attachment-field.tsx';
import { ClientPage } from './client-page.tsx';
import { useAttachments } from './use-attachments.ts';
import { REQUEST_DRAFT, useRequestDraft } from './use-request-draft.ts';

const TOPICS: { module: Module; label: string; hint: string }[] = [
  { module: 'support', label: 'Something is wrong', hint: 'A mistake, a fault or a question' },
  { module: 'configuration', label: 'Change a setting', hint: 'A price, a limit or a wording' },
  { module: 'development', label: 'Build something new', hint: 'What it cannot do today' },
];

function TopicField({ value, onChange }: { value: Module; onChange: (module: Module) => void }): ReactNode {
  return (
    <fieldset>
      <legend className="mb-1 font-medium">What do you need?</legend>
      <div className="grid gap-2 sm:grid-cols-3">
        {TOPICS.map(({ module, label, hint }) => (
          <label
            key={module}
            className="box flex cursor-pointer gap-2.5 border-line-strong px-3 py-2.5 has-checked:border-accent has-checked:bg-accent-soft"
          >
            <input
              type="radio"
              name="module"
              checked={module === value}
              onChange={() => onChange(module)}
              className="mt-1 size-4 shrink-0 accent-accent-solid"
            />
            <span>
              {label} <span className="block text-sm text-muted">{hint}</span>
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function NewRequestPage(): ReactNode {
  const navigate = useNavigate();
  const command = useCommand('/client/requests');
  const attachments = useAttachments(REQUEST_DRAFT);
  const [draft, setDraft, discard] = useRequestDraft();
  const bind = binderOf(draft, setDraft);

  async function send(): Promise<void> {
    const sent = await command.run({
      body: { ...draft, attachment_ids: attachments.files.map(({ id }) => id) },
    });
    if (!sent) return;
    discard();
    attachments.discard();
    await navigate({ to: '/client/requests/$id', params: { id: sent.id }, replace: true });
  }

  return (
    <ClientPage
      title="New request"
      back={{ to: '/client', label: 'My requests' }}
      lead="What you write is kept on this device until you send it."
    >
      <Form
        command={command}
        size="lg"
        submitLabel="Send request"
        disabledReason={attachments.uploading && 'A file is still on its way.'}
        onSubmit={send}
        className="gap-5!"
      >
        <TopicField value={draft.module} onChange={(module) => setDraft({ ...draft, module })} />
        <TextField required label="In a few words" maxLength={200} {...bind('title')} />
        <TextArea
          required
          label="Tell us more"
          hint="What happened, and what should happen instead? We hide e-mail addresses, phone numbers and account numbers in your text from those who do not need them."
          rows={5}
          maxLength={8000}
          {...bind('description')}
        />
        <AttachmentField {...attachments} />
        <Checkbox label="This is urgent: it stops us from working" {...bind('urgent')} />
      </Form>
    </ClientPage>
  );
}
