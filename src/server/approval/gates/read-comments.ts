import type { CommentCard, GateComment, GateSummary } from '#generated/api.ts';
import { actorsOf } from '#server/platform/auth/principals.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { everyCard } from '#server/work/index.ts';
import type { GateRow } from './tables.ts';

export async function commentsOn(db: Database, gateId: string, fromSeq = 0): Promise<GateComment[]> {
  const ofGate = db
    .selectFrom('gate_comments')
    .select('seq_no')
    .where('gate_id', '=', gateId)
    .where('seq_no', '>=', fromSeq);
  const cards = await everyCard(db).where('seq_no', 'in', ofGate).orderBy('seq_no').execute();
  const actor = await actorsOf(
    db,
    cards.map(({ author_id }) => author_id),
  );
  return cards.map(({ seq_no, at, author_id, content }) => ({
    seq_no,
    at,
    by: actor(author_id),
    ...(JSON.parse(content) as CommentCard).payload,
  }));
}

export async function openQuestionsAt(
  db: Database,
  { id, state, asked_seq }: GateRow,
): Promise<GateComment[] | undefined> {
  return state === 'open' && asked_seq !== null
    ? (await commentsOn(db, id, asked_seq)).filter(({ asks }) => asks)
    : undefined;
}

type Asked = Pick<GateSummary, 'questions'>;

/** Ends a wait once for each question. An agent that never answers would otherwise ask again without a pause. */
export const hasNewQuestion = (now: Asked, first: Asked): boolean =>
  (now.questions?.at(-1)?.seq_no ?? 0) > (first.questions?.at(-1)?.seq_no ?? 0);
