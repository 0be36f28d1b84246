import type { ReactNode } from 'react';
import type { RequestEntry } from '../../generated/api.ts';
import { useCommand } from '../api/use-command.ts';
import { useDraft } from '../api/use-draft.ts';
import { Button } from '../ui/button.tsx';
import { TextArea } from '../ui/fields.tsx';
import { Form } from '../ui/form.tsx';
import { Text } from '../ui/text.tsx';
import { AttachmentField } from './attachment-field.tsx';
import { useAttachments } from './use-attachments.ts';

/** A message to the team or, with `question`, the answer to one of theirs. */
export function WriteForm({
  requestId,
  question,
}: {
  requestId: string;
  question?: RequestEntry['question'];
}): ReactNode {
  const command = useCommand('/client/requests/{id}/messages');
  const draft = `write.${question?.id ?? requestId}`;
  const [text, setText, discard] = useDraft(draft, '');
  const attachments = useAttachments(draft);
  const disabledReason = attachments.uploading && 'A file is still on its way.';
  const options = question?.options ?? [];

  async function send(words: string): Promise<void> {
    const body = {
      text: words,
      question_id: question?.id,
      attachment_ids: attachments.files.map(({ id }) => id),
    };
    if (!(await command.run({ params: { path: { id: requestId } }, body }))) return;
    discard();
    attachments.discard();
  }

  return (
    <Form
      command={command}
      size="lg"
      variant={question ? 'primary' : 'secondary'}
      submitLabel={question ? 'Send answer' : 'Send message'}
      disabledReason={disabledReason}
      onSubmit={() => send(text)}
    >
      {options.length > 0 && (
        <div role="group" aria-label="Answer with one tap" className="flex flex-wrap gap-2">
          {options.map((option) => (
            <Button
              key={option}
              size="lg"
              disabledReason={disabledReason}
              onClick={() => command.isPending || void send(option)}
            >
              <Text>{option}</Text>
            </Button>
          ))}
        </div>
      )}
      <TextArea
        required
        name="text"
        label={options.length > 0 ? 'Or answer in your own words' : question ? 'Your answer' : 'Write to us'}
        rows={2}
        maxLength={8000}
        readOnly={command.isPending}
        value={text}
        onChange={setText}
      />
      <AttachmentField {...attachments} />
    </Form>
  );
}
