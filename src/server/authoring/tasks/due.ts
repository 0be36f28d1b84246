import { setTimeout } from 'node:timers/promises';
import { readerFor, type Reader } from '#server/platform/context.ts';
import { query } from '#server/platform/handlers.ts';
import { longPoll } from '#server/platform/long-poll.ts';
import { everyCase } from '#server/work/index.ts';

const BETWEEN_LOOKS_MS = 200;
const MOST_DUE = 100;

async function dueCases({ db, actor, services }: Reader): Promise<string[]> {
  // Not the reader's own time, which stands still during a wait.
  const { now } = readerFor(services);
  const own = everyCase(db).where('agent_id', '=', actor.id).where('state', '=', 'open').as('own');
  const rows = await db
    .selectFrom(own)
    .leftJoin('tasks', (join) =>
      join.onRef('tasks.case_id', '=', 'own.id').on('tasks.agent_id', '=', actor.id),
    )
    .select('own.id')
    .where((row) => {
      const news = row
        .selectFrom('ledger')
        .select('ledger.seq_no')
        .whereRef('ledger.case_id', '=', 'own.id')
        .whereRef('ledger.seq_no', '>', 'tasks.seen_seq')
        .where('ledger.actor_id', '!=', actor.id);
      return row('tasks.id', 'is', null).or(
        row('tasks.lease_until', '<=', now).and(row('tasks.status', '=', 'running').or(row.exists(news))),
      );
    })
    .orderBy('own.opened_seq')
    .limit(MOST_DUE)
    .execute();
  return rows.map(({ id }) => id);
}

export const listDue = query('listDueTasks', async (reader, { query: { wait } }) => {
  let looks = 0;
  // A busy server has many events, and one look covers all that came meanwhile.
  const read = async (): Promise<string[]> => {
    if (looks++ > 0)
      await setTimeout(BETWEEN_LOOKS_MS, undefined, { signal: reader.services.closing }).catch(
        () => undefined,
      );
    return dueCases(reader);
  };
  return {
    case_ids: await longPoll(reader, {
      seconds: wait,
      read,
      isPending: ({ length }) => length === 0,
      wakeOn: (event) => 'case_id' in event,
    }),
  };
});
