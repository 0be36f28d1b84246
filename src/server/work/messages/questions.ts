import type { SelectQueryBuilder } from 'kysely';
import { hashJson } from '#core/json/hash.ts';
import { secondsAfter } from '#core/time/instant.ts';
import type { Card, MessageCard, MessageEnvelopeQuestion, Question, QuestionState } from '#generated/api.ts';
import { requireSecondPerson } from '#server/platform/auth/access.ts';
import { actorsOf } from '#server/platform/auth/principals.ts';
import type { Change, Reader } from '#server/platform/context.ts';
import { conflict, notFound } from '#server/platform/problem.ts';
import { insertRows, updateRow } from '#server/platform/store/rows.ts';
import type { Database, Tables } from '#server/platform/store/tables.ts';
import { presentCard, recordOnCase } from '../cases/cards.ts';
import { caseLinksOf } from '../cases/queries.ts';
import type { CaseRow } from '../cases/tables.ts';
import { addToInbox, updateInboxItem } from '../inbox/items.ts';
import type { QuestionRow } from './tables.ts';

type Message<Kind> = Extract<MessageCard, { kind: Kind }>;

const DEFAULT_LIFETIME_S = 7 * 86_400;

export async function readQuestion({ db, now }: Reader, id: string): Promise<Question> {
  const found = await db.selectFrom('questions').selectAll().where('id', '=', id).executeTakeFirst();
  const { case_id, answer, answered_by, answered_at, ...row } = found ?? notFound('question', id);
  const actor = await actorsOf(db, [row.asked_by, answered_by]);
  return {
    ...row,
    state: row.state === 'open' && row.expires_at <= now ? 'expired' : row.state,
    payload: JSON.parse(row.payload) as MessageEnvelopeQuestion,
    case: (await caseLinksOf(db, [case_id]))(case_id),
    asked_by: actor(row.asked_by),
    answer:
      answer && answered_by && answered_at ? { text: answer, by: actor(answered_by), at: answered_at } : null,
  };
}

export async function askQuestion(
  change: Change,
  onCase: CaseRow,
  message: Message<'question'>,
): Promise<Card> {
  const { db, actor, now } = change;
  const { payload } = message;
  const id = await change.nextId('QN');
  const card = { ...message, question_id: id };
  const expires_at = secondsAfter(now, payload.expires_in_s ?? DEFAULT_LIFETIME_S);
  const shared = { id, case_id: onCase.id, row_version: 1, artefact_hash: hashJson(payload) };

  await insertRows(db, 'questions', {
    ...shared,
    state: 'open',
    payload: JSON.stringify(payload),
    asked_by: actor.id,
    asked_at: now,
    expires_at,
  });
  await addToInbox(change, {
    ...shared,
    kind: 'question',
    role: 'engineer',
    title: payload.text,
    deadline: expires_at,
  });
  const record = await recordOnCase(change, onCase, {
    kind: 'question.asked',
    target: { type: 'question', id },
    action: 'ask',
    hashes: { artefact: shared.artefact_hash },
    card,
    event: { kind: 'question.asked', question_id: id },
    alsoTo: ['gates:engineer'],
  });
  return presentCard({ ...record, case_id: onCase.id }, actor, card);
}

/** The one way in which a question ends, with an answer or without. Gives the position of its record. */
export async function settleQuestion(
  change: Change,
  { id, row_version, artefact_hash, case: onCase }: Question,
  state: Exclude<QuestionState, 'open'>,
  card?: Message<'answer'>,
): Promise<number> {
  const answer = card && {
    answer: card.payload.text.trim(),
    answered_by: change.actor.id,
    answered_at: change.now,
  };
  await updateRow(change.db, 'questions', id, { state, row_version: row_version + 1, ...answer });
  await updateInboxItem(change, id, { state: 'settled', row_version: row_version + 1 });
  const record = await recordOnCase(change, onCase, {
    kind: 'question.answered',
    target: { type: 'question', id },
    action: { requested: 'answer', actual: state },
    hashes: { artefact: artefact_hash },
    card,
    event: { kind: 'question.answered', question_id: id },
    alsoTo: ['gates:engineer'],
  });
  return record.seq_no;
}

export function requireUnsettled({ id, state, answer }: Question): void {
  if (state === 'open') return;
  conflict(
    'question_not_open',
    answer ? `${answer.by.name} has already answered ${id}.` : `${id} is ${state}.`,
  );
}

export async function answerQuestion(
  change: Change,
  question: Question,
  message: Message<'answer'>,
): Promise<Card> {
  await change.requireRole('engineer');
  await requireSecondPerson(change, question.asked_by.id, 'engineer');
  requireUnsettled(question);
  const seq_no = await settleQuestion(change, question, 'answered', message);
  return presentCard({ seq_no, case_id: question.case.id, at: change.now }, change.actor, message);
}

/** For another feature's query to join. */
export function questionStates(
  db: Database,
): SelectQueryBuilder<Tables, 'questions', Pick<QuestionRow, 'id' | 'state'>> {
  return db.selectFrom('questions').select(['id', 'state']);
}
