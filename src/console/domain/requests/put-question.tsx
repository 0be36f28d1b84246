import { Send } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useMissingRole } from '#console/api/me.ts';
import { useDraftCommand } from '#console/api/use-command.ts';
import { binderOf } from '#console/ui/bind.ts';
import { Button } from '#console/ui/button.tsx';
import { FormDialog } from '#console/ui/dialog.tsx';
import { TextArea } from '#console/ui/fields.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { linesOf } from '#console/ui/typed-list.ts';
import type { Question } from '#generated/api.ts';
import { useCaseRequest } from './use-case-request.ts';

interface PutQuestionProps {
  question: Question;
  onPut?: () => void;
}

function PutDialog({ question, onPut, onClose }: PutQuestionProps & { onClose: () => void }): ReactNode {
  const { id, payload, asked_by } = question;
  const [command, draft, setDraft] = useDraftCommand('/cases/{id}/request/replies', `put.${id}`, {
    text: payload.text,
    options: payload.options?.join('\n') ?? '',
  });
  const bind = binderOf(draft, setDraft);

  async function send(): Promise<void> {
    const options = [...new Set(linesOf(draft.options))];
    const body = { question_id: id, text: draft.text, options };
    if (!(await command.run({ params: { path: { id: question.case.id } }, body }))) return;
    onClose();
    onPut?.();
  }

  return (
    <FormDialog
      title="Ask the customer"
      description={`They see only what is written here. Their answer goes straight to ${asked_by.name}.`}
      command={command}
      submitLabel="Send to the customer"
      onSubmit={send}
      onClose={onClose}
    >
      <TextArea autoFocus required label="Question" maxLength={8000} {...bind('text')} />
      <TextArea
        label="Answers to choose from (optional)"
        hint="One on each line, ten at most."
        rows={2}
        {...bind('options')}
      />
    </FormDialog>
  );
}

/** Offers to pass an open question on, if its case came from a customer. */
export function PutQuestion(props: PutQuestionProps): ReactNode {
  const { id, case: onCase } = props.question;
  const request = useCaseRequest(onCase.id).data?.request;
  const missingRole = useMissingRole('replyToCustomer');
  const [isOpen, setOpen] = useState(false);
  const isPut = request?.conversation.some(({ question }) => question?.id === id);
  return (
    <>
      {isPut && (
        <Notice quiet>This is with the customer. If you know the answer first, you can still give it.</Notice>
      )}
      {request && !isPut && !missingRole && (
        <p className="flex flex-wrap items-center justify-between gap-2 text-muted">
          Is this one for the customer?
          <Button size="sm" icon={Send} onClick={() => setOpen(true)}>
            Ask the customer…
          </Button>
        </p>
      )}
      {isOpen && <PutDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
