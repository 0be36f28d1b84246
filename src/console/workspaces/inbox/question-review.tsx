import { MessageCircleQuestionMark } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { AnswerForm } from '#console/domain/cases/answer-form.tsx';
import { Byline } from '#console/domain/cases/byline.tsx';
import { Badge } from '#console/ui/badge.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Section } from '#console/ui/page.tsx';
import { Review, type ItemProps } from '#console/ui/review.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Id, Prose } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import type { Question } from '#generated/api.ts';

const LONGEST_TITLE = 200;

function Background({ caseId }: { caseId: string }): ReactNode {
  const path = { id: caseId };
  const description = api.useQuery('get', '/cases/{id}', { params: { path } }).data?.description;
  const findings =
    api.useQuery('get', '/cases/{id}/cards', { params: { path, query: { kind: ['finding'], limit: 3 } } })
      .data?.items ?? [];
  return (
    <>
      {description && (
        <Section minor level={3} title="The case">
          <Prose className="text-base">{description}</Prose>
        </Section>
      )}
      {findings.length > 0 && (
        <Section minor level={3} title="Latest findings">
          {findings.map(
            (card) =>
              card.kind === 'finding' && (
                <Prose key={card.seq_no} className="text-base">
                  {card.payload.text}
                </Prose>
              ),
          )}
        </Section>
      )}
    </>
  );
}

function Outcome({ question: { answer, state } }: { question: Question }): ReactNode {
  if (!answer)
    return (
      <Notice
        title={
          state === 'expired'
            ? 'This expired unanswered'
            : 'This was withdrawn, because its case ended or its agent was retired'
        }
      />
    );
  return (
    <Notice
      tone="ok"
      title={
        <>
          {answer.by.name} answered <Time at={answer.at} />
        </>
      }
    >
      <Prose>{answer.text}</Prose>
    </Notice>
  );
}

export function QuestionReview({ id, onDecided }: ItemProps): ReactNode {
  return (
    <Loaded query={api.useQuery('get', '/questions/{id}', { params: { path: { id } } })}>
      {(question) => {
        const { text } = question.payload;
        const isLong = text.length > LONGEST_TITLE;
        return (
          <Review
            item={{ id, hash: question.artefact_hash, isSettled: question.state !== 'open' }}
            eyebrow={
              <>
                <Id>{id}</Id>
                <Badge tone="accent" icon={MessageCircleQuestionMark} label="Question" />
              </>
            }
            title={isLong ? `A question from ${question.asked_by.name}` : text}
            byline={
              <Byline by={question.asked_by} verb="asked" at={question.asked_at} onCase={question.case} />
            }
            footer={
              question.state === 'open' ? (
                <AnswerForm question={question} onSettled={onDecided} />
              ) : (
                <Outcome question={question} />
              )
            }
          >
            {isLong && <Prose className="text-base">{text}</Prose>}
            <Background caseId={question.case.id} />
          </Review>
        );
      }}
    </Loaded>
  );
}
