import { useNavigate } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { isFinished } from '#core/cases/request-progress.ts';
import type { ClientRequest, RequestEntry } from '#generated/api.ts';
import { Button } from '#console/ui/button.tsx';
import { TextArea } from '#console/ui/fields.tsx';
import { Form } from '#console/ui/form.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Section } from '#console/ui/page.tsx';
import { Prose, Text } from '#console/ui/text.tsx';
import { AttachmentField } from './attachment-field.tsx';
import { useAttachments } from './use-attachments.ts';
import { useMessage, type Message } from './use-message.ts';
import { REQUEST_DRAFT, useRequestDraft } from './use-request-draft.ts';

interface WriteFormProps {
  request: ClientRequest;
  message: Message;
  question?: RequestEntry['question'];
}

/** Moves what can no longer be sent on a finished request into the draft of a new one. */
function useCarryOver({ request, message }: WriteFormProps): () => void {
  const navigate = useNavigate();
  const [, setDraft] = useRequestDraft();
  const { keep } = useAttachments(REQUEST_DRAFT);
  return () => {
    setDraft((draft) => ({
      ...draft,
      title: draft.title || request.title,
      description: `${draft.description}\n\n${message.text}`.trim(),
    }));
    keep(message.attachments.files);
    message.discard();
    void navigate({ to: '/client/new' });
  };
}

/** A message to the team or, with `question`, the answer to one of theirs. It stays if the request moves on. */
function WriteForm(props: WriteFormProps): ReactNode {
  const { request, message, question } = props;
  const { command, attachments } = message;
  const carryOver = useCarryOver(props);
  const isOver = isFinished(request.status);
  const open = question?.is_open ? question : undefined;
  const isLeftOver = isOver || (question && !open);
  const disabledReason = attachments.uploading && 'A file is still on its way.';
  const options = open?.options ?? [];

  return (
    <Form
      command={command}
      size="lg"
      variant={question || isOver ? 'primary' : 'secondary'}
      submitLabel={isOver ? 'Put it in a new request' : open ? 'Send answer' : 'Send message'}
      disabledReason={disabledReason}
      onSubmit={isOver ? carryOver : () => message.send(message.text, open?.id)}
      onCancel={isLeftOver && !attachments.uploading ? message.discard : undefined}
      cancelLabel="Discard"
    >
      {options.length > 0 && (
        <div role="group" aria-label="Answer with one tap" className="flex flex-wrap gap-2">
          {options.map((option) => (
            <Button
              key={option}
              size="lg"
              disabledReason={disabledReason}
              onClick={() => command.isPending || void message.send(option, open?.id)}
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
        value={message.text}
        onChange={message.setText}
      />
      <AttachmentField {...attachments} />
      {isLeftOver && (
        <Notice tone="warn" title="This has not been sent">
          {isOver
            ? 'The request was finished while you were writing.'
            : 'We no longer need an answer to this question. You can still send it as a message.'}
        </Notice>
      )}
    </Form>
  );
}

type Asked = Pick<RequestEntry, 'text'> & Required<Pick<RequestEntry, 'question'>>;

export function AnswerBox({ request, text, question }: { request: ClientRequest } & Asked): ReactNode {
  const message = useMessage(request, `write.${question.id}`);
  if (!question.is_open && !message.isBegun) return null;
  return (
    <div className="box border-warn p-4">
      <Section title={question.is_open ? 'We have a question' : 'We had a question'}>
        <Prose>{text}</Prose>
        <WriteForm {...{ request, message, question }} />
      </Section>
    </div>
  );
}

/** Not offered beside an open question, where it would be taken for the answer, unless it was begun before. */
export function MessageBox({ request }: { request: ClientRequest }): ReactNode {
  const message = useMessage(request, `write.${request.id}`);
  const isOffered = !isFinished(request.status) && request.status !== 'needs_answer';
  return (isOffered || message.isBegun) && <WriteForm request={request} message={message} />;
}
