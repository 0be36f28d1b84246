import { useRef, type ReactNode } from 'react';
import { hasEnded } from '../../../core/case-rules.ts';
import { useMissingRole } from '../../api/me.ts';
import { useCommand } from '../../api/use-command.ts';
import { useDraft } from '../../api/use-draft.ts';
import { TextArea } from '../../ui/fields.tsx';
import { Form } from '../../ui/form.tsx';
import { useHotkey } from '../../ui/hotkeys.ts';
import type { CaseProps } from './case-slots.ts';
import { announcePosted } from './stream/card-feed.ts';

export function Composer({ theCase: { id, state } }: CaseProps): ReactNode {
  const command = useCommand('/cases/{id}/messages');
  const field = useRef<HTMLTextAreaElement>(null);
  const [text, setText, discardText] = useDraft(`note.${id}`, '');
  const missingRole = useMissingRole('postMessage');
  const obstacle = hasEnded(state)
    ? `This case is ${state}. An engineer can reopen it.`
    : missingRole && `You can read this case, but not add to it. ${missingRole}`;
  useHotkey('n', () => field.current?.focus());

  async function post(): Promise<void> {
    if (
      !(await command.run({
        params: { path: { id } },
        body: { kind: 'progress', payload: { text: text.trim() } },
      }))
    )
      return;
    discardText();
    announcePosted();
  }

  return (
    <div className="border-t bg-sunken">
      <div className="mx-auto max-w-3xl px-4 py-3 sm:px-6">
        {obstacle ? (
          <p className="text-muted">{obstacle}</p>
        ) : (
          <Form
            command={command}
            submitLabel="Add note"
            variant="secondary"
            onSubmit={post}
            className="gap-2!"
          >
            <TextArea
              ref={field}
              required
              hideLabel
              name="payload/text"
              label="Note"
              placeholder="Write a note for the team and the agent"
              rows={1}
              readOnly={command.isPending}
              value={text}
              onChange={setText}
            />
          </Form>
        )}
      </div>
    </div>
  );
}
