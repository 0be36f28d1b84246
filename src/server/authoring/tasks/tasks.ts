import type { RuntimeState, TaskNews } from '#generated/api.ts';
import type { Reader } from '#server/platform/context.ts';
import { query } from '#server/platform/handlers.ts';
import { notFound } from '#server/platform/problem.ts';
import { prepared } from '#server/platform/store/prepared.ts';
import { everyCard, findCase, manifestOfCase, type CaseRow } from '#server/work/index.ts';
import { briefOf } from './stage-rules.ts';
import type { TaskRow } from './tables.ts';

const MOST_MESSAGES = 20;

const selectMessages = prepared(['case_id', 'cursor'], (db, { case_id, cursor }) =>
  db
    .selectFrom(
      everyCard(db)
        .where('case_id', '=', case_id)
        .where('seq_no', '>', cursor)
        .where('kind', 'in', ['progress', 'customer'])
        .as('card'),
    )
    .innerJoin('principals', 'principals.id', 'card.author_id')
    .select(['card.seq_no', 'card.content', 'card.kind'])
    .where('principals.kind', '=', 'person')
    // Staff's replies to the customer are not for the agent.
    .where((row) => row('card.kind', '=', 'progress').or('principals.customer_id', 'is not', null))
    .orderBy('card.seq_no')
    .limit(MOST_MESSAGES),
);
export const findTask = ({ db, actor }: Reader, caseId: string): Promise<TaskRow | undefined> =>
  db
    .selectFrom('tasks')
    .selectAll()
    .where('case_id', '=', caseId)
    .where('agent_id', '=', actor.id)
    .executeTakeFirst();

export async function newsOf(
  { db }: Reader,
  onCase: CaseRow,
  revision: number,
  cursor = 0,
): Promise<TaskNews> {
  const messages = (await selectMessages(db, { case_id: onCase.id, cursor })).map(
    ({ seq_no, kind, content }) => ({
      seq_no,
      from: kind === 'customer' ? ('customer' as const) : ('staff' as const),
      text: (JSON.parse(content) as { payload: { text: string } }).payload.text,
    }),
  );
  return { revision, case_state: onCase.state, stage: onCase.stage, messages };
}

export const getTask = query('getTask', async (reader, { params: { id } }) => {
  const task = (await findTask(reader, id)) ?? notFound('task of yours on', id);
  const onCase = await findCase(reader.db, id);
  const manifest = await manifestOfCase(reader.db, id);
  const state = JSON.parse(task.state) as RuntimeState | null;
  return {
    ...(await newsOf(reader, onCase, task.revision, state?.cursor)),
    id: task.id,
    agent_id: task.agent_id,
    manifest,
    state,
    brief: await briefOf(reader, onCase, manifest),
    memory: JSON.parse(task.memory) as Record<string, unknown> | null,
  };
});
