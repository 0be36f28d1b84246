import { MessageSquare } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { useMe, useMissingRole } from '#console/api/me.ts';
import { useDraftCommand } from '#console/api/use-command.ts';
import { ActorName } from '#console/ui/avatar.tsx';
import { Badge } from '#console/ui/badge.tsx';
import { binderOf } from '#console/ui/bind.ts';
import { Button } from '#console/ui/button.tsx';
import { Checkbox, TextArea } from '#console/ui/fields.tsx';
import { Form } from '#console/ui/form.tsx';
import { Section } from '#console/ui/page.tsx';
import { Prose } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import type { Gate } from '#generated/api.ts';

function CommentForm({ gate, onDone }: { gate: Gate; onDone: () => void }): ReactNode {
  const { id, requested_by } = gate;
  const [command, draft, setDraft] = useDraftCommand('/gates/{id}/comments', `comment.${id}`, {
    text: '',
    asks: false,
  });
  const bind = binderOf(draft, setDraft);
  const isOwn = useMe().id === requested_by.id;
  return (
    <Form
      command={command}
      variant="secondary"
      submitLabel={draft.asks ? 'Send the question' : 'Post the comment'}
      disabledReason={gate.state === 'open' ? undefined : 'The gate is no longer open.'}
      onSubmit={async () => (await command.run({ params: { path: { id } }, body: draft })) && onDone()}
      onCancel={onDone}
    >
      <TextArea
        autoFocus
        required
        hideLabel
        label="Comment"
        hint="The gate stays open. The agent on the case can read this."
        maxLength={8000}
        {...bind('text')}
      />
      {!isOwn && <Checkbox label={`It is a question for ${requested_by.name}`} {...bind('asks')} />}
    </Form>
  );
}

export function Discussion({ gate }: { gate: Gate }): ReactNode {
  const comments =
    api.useQuery('get', '/gates/{id}/comments', { params: { path: { id: gate.id } } }).data?.items ?? [];
  const [isWriting, setWriting] = useState(false);
  const canWrite = !useMissingRole('commentOnGate') && gate.state === 'open';
  if (comments.length === 0 && !canWrite && !isWriting) return null;
  return (
    <Section minor level={3} title="Discussion">
      {comments.length > 0 && (
        <ol className="box divide-y">
          {comments.map(({ seq_no, by, at, text, asks }) => (
            <li key={seq_no} className="space-y-1 px-3 py-2.5">
              <div className="flex flex-wrap items-center gap-x-2 text-muted">
                <span className="font-medium text-ink">
                  <ActorName actor={by} />
                </span>
                {asks && 'asked'} <Time at={at} />
                {gate.questions?.some((question) => question.seq_no === seq_no) && (
                  <Badge tone="warn" label="Not answered yet" />
                )}
              </div>
              <Prose>{text}</Prose>
            </li>
          ))}
        </ol>
      )}
      {isWriting ? (
        <CommentForm gate={gate} onDone={() => setWriting(false)} />
      ) : (
        canWrite && (
          <div>
            <Button size="sm" icon={MessageSquare} onClick={() => setWriting(true)}>
              Comment or question
            </Button>
          </div>
        )
      )}
    </Section>
  );
}
