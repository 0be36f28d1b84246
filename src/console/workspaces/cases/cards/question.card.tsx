import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { AnswerForm } from '#console/domain/cases/answer-form.tsx';
import { Badge } from '#console/ui/badge.tsx';
import { DecisionGuard } from '#console/ui/decision-guard.tsx';
import { Prose } from '#console/ui/text.tsx';
import { labelOf } from '#core/text/words.ts';
import { announcePosted } from '../stream/card-feed.ts';
import type { CardOf, CardViews } from './card-view.ts';

function QuestionBody({ card: { payload, question_id: id = '' } }: { card: CardOf<'question'> }): ReactNode {
  const { data: question } = api.useQuery('get', '/questions/{id}', { params: { path: { id } } });
  return (
    <div className="box flex flex-col gap-2.5 px-3 py-2.5">
      <div className="flex items-start justify-between gap-3">
        <Prose className="font-medium">{payload.text}</Prose>
        {question && question.state !== 'open' && (
          <Badge label={labelOf(question.state)} {...(question.answer && { tone: 'ok', icon: Check })} />
        )}
      </div>
      {question && (
        <div className="space-y-2.5 text-sm empty:hidden">
          <DecisionGuard item={{ id, isSettled: question.state !== 'open' }}>
            {question.state === 'open' && <AnswerForm question={question} onSettled={announcePosted} />}
          </DecisionGuard>
        </div>
      )}
    </div>
  );
}

export const questionCards = {
  question: { filter: 'Questions and answers', verb: 'asked', Body: QuestionBody },
  answer: {
    filter: 'Questions and answers',
    verb: 'answered',
    Body: ({ card }) => <Prose>{card.payload.text}</Prose>,
  },
} satisfies CardViews;
