import { setTimeout } from 'node:timers/promises';
import { sql } from 'kysely';
import { readerFor, type Reader, type Services } from '#server/platform/context.ts';
import { query } from '#server/platform/handlers.ts';
import { ledgerHead } from '#server/platform/ledger.ts';
import { longPoll } from '#server/platform/long-poll.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { everyCase } from '#server/work/index.ts';

const BETWEEN_LOOKS_MS = 200;
const MOST_DUE = 100;
const MOST_RECORDS_BETWEEN = 2000;

/** Until its next record, a case can only be due if it is one of `watched`, or if its task has been leased since. */
interface Look {
  seq: number;
  watched: string[];
}

const lastLooks = new WeakMap<Services, Map<string, Look>>();

const openCasesOf = ({ db, actor }: Reader): ReturnType<typeof everyCase> =>
  everyCase(db).where('agent_id', '=', actor.id).where('state', '=', 'open');

/** The cases that may be due, so that a look costs the same however many wait for people. Undefined for any case. */
async function candidatesAfter(
  db: Database,
  last: Look | undefined,
  now: Look,
): Promise<string[] | undefined> {
  if (!last || now.seq < last.seq || now.seq - last.seq > MOST_RECORDS_BETWEEN) return undefined;
  const records = await db
    .selectFrom('ledger')
    .select('case_id')
    .where('seq_no', '>', last.seq)
    .where('seq_no', '<=', now.seq)
    .execute();
  return [...new Set([...last.watched, ...now.watched, ...records.flatMap(({ case_id }) => case_id ?? [])])];
}

async function runningCases(reader: Reader): Promise<string[]> {
  const rows = await reader.db
    .selectFrom('tasks')
    .select('case_id')
    .where('agent_id', '=', reader.actor.id)
    .where('status', '=', 'running')
    .where((row) => row.exists(openCasesOf(reader).where('id', '=', sql.ref<string>('tasks.case_id'))))
    .execute();
  return rows.map(({ case_id }) => case_id);
}

async function dueAmong(reader: Reader, candidates: string[] | undefined): Promise<string[]> {
  if (candidates?.length === 0) return [];
  const { db, actor, services } = reader;
  // Not the reader's own time, which stands still during a wait.
  const { now } = readerFor(services);
  const own = openCasesOf(reader);
  const rows = await db
    .selectFrom((candidates ? own.where('id', 'in', candidates) : own).as('own'))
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

async function dueCases(reader: Reader): Promise<string[]> {
  const { db, actor, services } = reader;
  const looks = lastLooks.get(services) ?? new Map<string, Look>();
  lastLooks.set(services, looks);
  const last = looks.get(actor.id);
  const look = { seq: (await ledgerHead(db)).seq_no, watched: await runningCases(reader) };
  const due = await dueAmong(reader, await candidatesAfter(db, last, look));
  // A full list may have left some out.
  if (due.length === MOST_DUE) looks.delete(actor.id);
  else looks.set(actor.id, { ...look, watched: [...look.watched, ...due] });
  return due;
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
