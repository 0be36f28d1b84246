import { formatBytes, LIMITS } from '#core/service/limits.ts';
import type { Card, MessageCard, NewMessage } from '#generated/api.ts';
import type { Change } from '#server/platform/context.ts';
import { badField, Problem } from '#server/platform/problem.ts';
import { findCardContent, presentCard, recordOnCase } from '../cases/cards.ts';
import type { CaseRow } from '../cases/tables.ts';
import { answerQuestion, askQuestion, readQuestion } from './questions.ts';

export function requireSmallPayload(payload: object): void {
  if (Buffer.byteLength(JSON.stringify(payload)) <= LIMITS.messagePayloadBytes) return;
  const limit = formatBytes(LIMITS.messagePayloadBytes);
  throw new Problem(
    413,
    'payload_too_large',
    `The payload is larger than the limit of ${limit}. Store long material as a paper.`,
  );
}

/** The depth is counted here from the case's own cards, since a sender could leave it out. */
async function withConsultDepth({ db }: Change, caseId: string, message: NewMessage): Promise<MessageCard> {
  let depth = message.kind === 'consult' ? 1 : 0;
  if (message.in_reply_to !== undefined) {
    const parent = await findCardContent(db, caseId, message.in_reply_to);
    if (!parent) badField('/in_reply_to', 'unknown_card', 'is not a card of this case');
    if ('consult_depth' in parent) depth += parent.consult_depth ?? 0;
  }
  if (depth > 1)
    badField('/in_reply_to', 'consult_depth', 'follows from a consult, and a consult cannot lead to another');
  return depth === 0 ? message : { ...message, consult_depth: depth };
}

export async function postMessage(change: Change, onCase: CaseRow, posted: NewMessage): Promise<Card> {
  requireSmallPayload(posted.payload);
  const message = await withConsultDepth(change, onCase.id, posted);

  if (message.kind === 'question') return askQuestion(change, onCase, message);
  if (message.kind === 'answer') {
    const question = await readQuestion(change, message.payload.question_id);
    if (question.case.id !== onCase.id)
      badField('/payload/question_id', 'unknown_question', 'is not a question of this case');
    return answerQuestion(change, question, message);
  }
  const predicted_minutes = message.kind === 'plan' ? message.payload.predicted_minutes : undefined;
  const record = await recordOnCase(change, onCase, {
    kind: 'message.posted',
    target: { type: 'case', id: onCase.id },
    action: message.kind,
    counts: {
      ...(predicted_minutes && { predicted_minutes }),
      ...(message.refs && { refs: message.refs.length }),
    },
    card: message,
  });
  return presentCard({ ...record, case_id: onCase.id }, change.actor, message);
}
