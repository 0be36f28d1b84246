import { useRef, type ReactNode } from 'react';
import { useMe, useMissingRole } from '#console/api/me.ts';
import { useDraftCommand } from '#console/api/use-command.ts';
import { Button } from '#console/ui/button.tsx';
import { TextArea } from '#console/ui/fields.tsx';
import { Form } from '#console/ui/form.tsx';
import { useHotkey } from '#console/ui/hotkeys.ts';
import { lazyComponent } from '#console/ui/lazy-component.tsx';
import { Text } from '#console/ui/text.tsx';
import type { Question } from '#generated/api.ts';

const PutQuestion = lazyComponent(() => import('../requests/put-question.tsx'), 'PutQuestion');

interface AnswerFormProps {
  question: Question;
  onSettled?: (summary: string) => void;
}

export function AnswerForm({ question, onSettled }: AnswerFormProps): ReactNode {
  const { id, row_version, artefact_hash, payload, asked_by } = question;
  const field = useRef<HTMLTextAreaElement>(null);
  const [command, draft, setDraft] = useDraftCommand('/inbox/{id}/decide', `answer.${id}`, '');
  const missingRole = useMissingRole(['engineer']);
  const obstacle =
    useMe().id === asked_by.id ? 'You asked this, so someone else has to answer it.' : missingRole;
  useHotkey('a', () => field.current?.focus());

  async function send(answer: string): Promise<void> {
    if (
      !(await command.run({
        params: { path: { id } },
        body: { decision: 'answer', answer, row_version, artefact_hash },
      }))
    )
      return;
    onSettled?.('Answered');
  }

  if (obstacle) return <p className="text-muted">{obstacle}</p>;
  return (
    <Form command={command} submitLabel={`Send answer to ${asked_by.name}`} onSubmit={() => send(draft)}>
      <PutQuestion question={question} onPut={() => onSettled?.('Put to the customer')} />
      {payload.options && (
        <div role="group" aria-label="Answer in one click" className="flex flex-wrap gap-2">
          {payload.options.map((option) => (
            <Button key={option} onClick={() => !command.isPending && void send(option)}>
              <Text>{option}</Text>
            </Button>
          ))}
        </div>
      )}
      <TextArea
        ref={field}
        required
        hideLabel
        name="answer"
        label="Answer"
        placeholder={payload.options ? 'Or answer in your own words' : 'Your answer'}
        rows={2}
        maxLength={8000}
        value={draft}
        onChange={setDraft}
      />
    </Form>
  );
}
