import { useRef, type ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { useMissingRole } from '#console/api/me.ts';
import { useDraftCommand } from '#console/api/use-command.ts';
import { Badge } from '#console/ui/badge.tsx';
import { binderOf } from '#console/ui/bind.ts';
import { Select, TextArea } from '#console/ui/fields.tsx';
import { Form } from '#console/ui/form.tsx';
import { useHotkey } from '#console/ui/hotkeys.ts';
import { Notice } from '#console/ui/notice.tsx';
import { Review, type ItemProps } from '#console/ui/review.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Id } from '#console/ui/text.tsx';
import { hasEnded } from '#core/cases/case-rules.ts';
import { handlesIn } from '#core/text/handles.ts';
import type { Case, InboxItem } from '#generated/api.ts';
import { Byline } from '../cases/byline.tsx';
import { CaseTypeSelect } from '../cases/case-type-select.tsx';
import { PRIORITIES } from '../cases/looks.ts';
import { useDirectoryOptions } from '../cases/use-directory-options.ts';
import { HandleButtons } from '../papers/handle-button.tsx';
import { Conversation } from './conversation.tsx';
import { REQUEST_STATUSES_FOR_STAFF } from './looks.ts';
import { useCaseRequest } from './use-case-request.ts';

interface RequestProps {
  item: InboxItem;
  onDecided: (summary: string) => void;
}

function TakeForm({ item, theCase, onDecided }: RequestProps & { theCase: Case }): ReactNode {
  const { id, row_version, artefact_hash } = item;
  const field = useRef<HTMLTextAreaElement>(null);
  const { agents } = useDirectoryOptions();
  const [command, draft, setDraft] = useDraftCommand('/inbox/{id}/decide', `take.${id}`, {
    answer: '',
    agent_id: '',
    case_type: '',
  });
  const bind = binderOf(draft, setDraft);
  const missingRole = useMissingRole(['engineer']);
  useHotkey('a', () => field.current?.focus());

  const isNew = theCase.owner === null && !hasEnded(theCase.state);
  const answer = draft.answer.trim() || undefined;
  const labels = isNew
    ? { submit: answer ? 'Take the case and send the reply' : 'Take the case', done: 'Taken' }
    : {
        submit: answer ? 'Send the reply' : 'Mark as read, without a reply',
        done: answer ? 'Replied' : 'Read',
      };

  async function take(): Promise<void> {
    const triage = isNew && {
      agent_id: draft.agent_id || undefined,
      case_type: draft.case_type || undefined,
    };
    const body = { decision: 'take', answer, row_version, artefact_hash, ...triage } as const;
    if (await command.run({ params: { path: { id } }, body })) onDecided(labels.done);
  }

  if (missingRole) return <p className="text-muted">{missingRole}</p>;
  return (
    <Form command={command} submitLabel={labels.submit} onSubmit={take}>
      {isNew && (
        <div className="grid gap-3 sm:grid-cols-2">
          <CaseTypeSelect module={theCase.module} {...bind('case_type')} />
          <Select label="Agent" options={agents('None')} {...bind('agent_id')} />
        </div>
      )}
      <TextArea
        ref={field}
        name="answer"
        label="Reply to the customer (optional)"
        rows={2}
        maxLength={8000}
        value={draft.answer}
        onChange={(text) => setDraft({ ...draft, answer: text })}
      />
    </Form>
  );
}

function OpenRequest({ item, onDecided }: RequestProps): ReactNode {
  const caseId = item.case?.id ?? '';
  const request = useCaseRequest(caseId).data?.request;
  return (
    <Loaded query={api.useQuery('get', '/cases/{id}', { params: { path: { id: caseId } } })}>
      {(theCase) => (
        <Review
          item={{ id: item.id, hash: item.artefact_hash, isSettled: item.state !== 'waiting' }}
          eyebrow={
            <>
              <Id>{item.id}</Id>
              {request && <Badge {...REQUEST_STATUSES_FOR_STAFF[request.status]} />}
              {theCase.priority === 'high' && <Badge {...PRIORITIES.high} label="Urgent" />}
            </>
          }
          title={item.title}
          byline={
            <Byline
              by={item.requested_by}
              verb={`of ${theCase.customer?.name} wrote`}
              at={item.created_at}
              onCase={{ ...theCase, title: theCase.id }}
            />
          }
          footer={
            item.state === 'waiting' ? (
              <TakeForm {...{ item, theCase, onDecided }} />
            ) : (
              <Notice tone="ok" title="This has been dealt with">
                {theCase.owner && `${theCase.owner.name} owns the case.`}
              </Notice>
            )
          }
        >
          <div className="text-base">
            {request && <Conversation reader="team" entries={request.conversation} />}
          </div>
          <HandleButtons ids={handlesIn(request?.conversation.map(({ text }) => text).join() ?? '')} />
        </Review>
      )}
    </Loaded>
  );
}

/** A customer's new request, message or returned work, as it waits in the Inbox. */
export function RequestReview({ id, onDecided }: Required<ItemProps>): ReactNode {
  return (
    <Loaded query={api.useQuery('get', '/inbox/{id}', { params: { path: { id } } })}>
      {(item) => <OpenRequest item={item} onDecided={onDecided} />}
    </Loaded>
  );
}
