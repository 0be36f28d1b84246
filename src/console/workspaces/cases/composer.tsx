import { clsx } from 'clsx';
import { useRef, useState, type ReactNode } from 'react';
import { useMissingRole } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { useDraft } from '#console/api/use-draft.ts';
import { useCaseRequest } from '#console/domain/requests/use-case-request.ts';
import { TextArea } from '#console/ui/fields.tsx';
import { Form, type FormProps } from '#console/ui/form.tsx';
import { useHotkey } from '#console/ui/hotkeys.ts';
import { Segmented } from '#console/ui/segmented.tsx';
import { hasEnded } from '#core/cases/case-rules.ts';
import type { CaseProps } from './case-props.ts';
import { announcePosted } from './stream/card-feed.ts';

const AUDIENCES = [
  { value: 'team', label: 'Internal note' },
  { value: 'customer', label: 'Reply to customer' },
] as const;

interface TextFormProps extends Pick<FormProps, 'command' | 'submitLabel' | 'variant'> {
  /** Each audience has a draft of its own, so that a note can never leave as a reply. */
  draft: string;
  label: string;
  placeholder: string;
  send: (text: string) => Promise<unknown>;
}

function TextForm({ draft, label, placeholder, send, ...form }: TextFormProps): ReactNode {
  const field = useRef<HTMLTextAreaElement>(null);
  const [text, setText, discardText] = useDraft(draft, '');
  useHotkey('n', () => field.current?.focus());

  async function post(): Promise<void> {
    if (!(await send(text.trim()))) return;
    discardText();
    announcePosted();
  }

  return (
    <Form {...form} onSubmit={post} className="gap-2!">
      <TextArea
        ref={field}
        required
        hideLabel
        label={label}
        placeholder={placeholder}
        rows={1}
        readOnly={form.command.isPending}
        value={text}
        onChange={setText}
      />
    </Form>
  );
}

export function Composer({ theCase: { id, state, customer } }: CaseProps): ReactNode {
  const params = { path: { id } };
  const note = useCommand('/cases/{id}/messages', `note.${id}`);
  const reply = useCommand('/cases/{id}/request/replies', `reply.${id}`);
  const [audience, setAudience] = useState<'team' | 'customer'>('team');
  const hasRequest = Boolean(useCaseRequest(id, customer !== null).data?.request);
  const missingRole = useMissingRole('postMessage');
  const obstacle = hasEnded(state)
    ? `This case is ${state}. An engineer can reopen it.`
    : missingRole && `You can read this case, but not add to it. ${missingRole}`;

  const form: TextFormProps =
    audience === 'team'
      ? {
          command: note,
          draft: `note.${id}`,
          label: 'Note',
          placeholder: 'Write a note for the team and the agent',
          submitLabel: 'Add note',
          variant: 'secondary',
          send: (text) => note.run({ params, body: { kind: 'progress', payload: { text } } }),
        }
      : {
          command: reply,
          draft: `reply.${id}`,
          label: 'Reply',
          placeholder: `${customer?.name} will read this`,
          submitLabel: 'Send to the customer',
          send: (text) => reply.run({ params, body: { text } }),
        };

  return (
    <div className={clsx('border-t', audience === 'team' ? 'bg-sunken' : 'bg-accent-soft')}>
      <div className="relative mx-auto max-w-3xl px-4 py-3 sm:px-6">
        {obstacle ? (
          <p className="text-muted">{obstacle}</p>
        ) : (
          <>
            {hasRequest && (
              <div className="max-sm:mb-2 sm:absolute sm:bottom-3">
                <Segmented
                  label="Who will read it"
                  options={AUDIENCES}
                  value={audience}
                  onChange={setAudience}
                />
              </div>
            )}
            <TextForm key={audience} {...form} />
          </>
        )}
      </div>
    </div>
  );
}
