import type { Feature } from '#server/platform/feature.ts';
import { command, query } from '#server/platform/handlers.ts';
import { longPoll } from '#server/platform/long-poll.ts';
import { badField, requireCurrent } from '#server/platform/problem.ts';
import { sweep } from '#server/platform/sweep.ts';
import { requireOnCase } from '../cases/access.ts';
import { findWorkableCase } from '../cases/queries.ts';
import type { InboxDecider } from '../inbox/items.ts';
import { postMessage, requireSmallPayload } from './post-message.ts';
import { answerQuestion, readQuestion, requireUnsettled, settleQuestion } from './questions.ts';
import {
  tellOfQuestion,
  withdrawQuestionsOfEndedCase,
  withdrawQuestionsOfRetiredAgent,
} from './reactions.ts';
import { migrations } from './tables.ts';

const post = command('postMessage', async (change, { params, body }) =>
  postMessage(change, await findWorkableCase(change, params.id), body),
);

const getQuestion = query('getQuestion', (reader, { params: { id }, query: { wait } }) =>
  longPoll(reader, {
    seconds: wait,
    read: () => readQuestion(reader, id),
    isPending: ({ state }) => state === 'open',
    wakeOn: (event) => event.question_id === id,
  }),
);

const answerFromInbox: InboxDecider = async (change, id, { decision, answer, ...shown }) => {
  if (decision !== 'answer') badField('/decision', 'wrong_decision', 'must be answer for a question');
  if (!answer) badField('/answer', 'answer_required', 'is required');
  const question = await readQuestion(change, id);
  const payload = { text: answer, question_id: id };
  requireUnsettled(question);
  requireCurrent(question, shown);
  requireSmallPayload(payload);
  return answerQuestion(change, question, { kind: 'answer', payload });
};

const expireQuestions = sweep(
  'expire questions',
  ({ db, now }) =>
    db
      .selectFrom('questions')
      .select('id')
      .where('state', '=', 'open')
      .where('expires_at', '<=', now)
      .limit(100)
      .execute(),
  async (change, { id }) => void (await settleQuestion(change, await readQuestion(change, id), 'expired')),
);

export const feature: Feature = {
  migrations,
  agentAccess: {
    '/questions/{id}': async (reader, id) => requireOnCase(reader, (await readQuestion(reader, id)).case.id),
  },
  handlers: [post, getQuestion],
  inboxDeciders: { question: answerFromInbox },
  reactions: [withdrawQuestionsOfEndedCase, withdrawQuestionsOfRetiredAgent, tellOfQuestion],
  jobs: [expireQuestions],
};
