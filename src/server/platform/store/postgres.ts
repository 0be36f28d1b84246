import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { Kysely, PostgresDialect, type PostgresPool } from 'kysely';
import pg from 'pg';
import type { Engine } from './engine.ts';
import { compactTables } from './postgres-compact.ts';
import {
  ignoreErrors,
  isPooled,
  LOOK_AGAIN_MS,
  requireTwoTransactions,
  withBorrowed,
  withSession,
} from './postgres-sessions.ts';
import { sparingRoundTrips } from './postgres-writer.ts';
import type { Database, Tables } from './tables.ts';

/** Advisory locks are per database, so any two distinct numbers do. */
const LOCKS = { write: 7_400_001, alone: 7_400_002 };
const CHANNEL = 'countersign_commit';
const RELISTEN_MS = 1000;
/** The database ends a transaction that is silent for this long, so a paused server cannot keep the write lock. */
const SILENCE_MS = 4000;
/** That timer stands still while a large statement or result is in transit, so the other servers end such a holder. */
const END_STUCK_HOLDER = `select pg_terminate_backend(pid) from pg_locks join pg_stat_activity using (pid)
  where locktype = 'advisory' and objid = ${LOCKS.write} and granted and datname = current_database()
    and state = 'active' and wait_event_type = 'Client' and query_start < now() - interval '${SILENCE_MS} ms'`;

function configOf(connectionString: string): pg.ClientConfig {
  const types = new pg.TypeOverrides();
  // Our big integers are positions and counts, far below 2^53.
  for (const type of [pg.types.builtins.INT8, pg.types.builtins.NUMERIC]) types.setTypeParser(type, Number);
  return { connectionString, types, connectionTimeoutMillis: 10_000, keepAlive: true };
}

function openPool(config: pg.PoolConfig): pg.Pool {
  const pool = new pg.Pool(config).on('connect', ignoreErrors);
  ignoreErrors(pool);
  return pool;
}

const databaseOn = (pool: PostgresPool): Database =>
  new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });

/** The lock belongs to a transaction, since behind a pooler a session is nobody's. Whoever waits holds no connection. */
function alone(pool: pg.Pool, work: () => Promise<void>): Promise<void> {
  return withBorrowed(pool, async (session) => {
    for (;;) {
      await session.query(
        'begin isolation level read committed; set local idle_in_transaction_session_timeout = 0',
      );
      const { rows } = await session.query<{ got: boolean }>(
        `select pg_try_advisory_xact_lock(${LOCKS.alone}) as got`,
      );
      if (rows[0]?.got) await work();
      await session.query('rollback');
      if (rows[0]?.got) return;
      await setTimeout(LOOK_AGAIN_MS);
    }
  });
}

async function listen(
  config: pg.ClientConfig,
  { pooled, ownId }: { pooled: boolean; ownId: string },
  onCommit: () => void,
  closed: AbortSignal,
): Promise<void> {
  while (!closed.aborted) {
    await withSession(config, async (session) => {
      const ended = new Promise((resolve) => {
        session.on('notification', ({ payload }) => payload !== ownId && onCommit());
        session.once('end', () => resolve(undefined));
        closed.onabort = resolve;
      });
      // A pooler passes no notification on, so behind one the server looks for itself.
      if (!pooled) await session.query(`listen ${CHANNEL}`);
      const poll = pooled ? setInterval(onCommit, LOOK_AGAIN_MS) : undefined;
      const watch = setInterval(
        () => void session.query(END_STUCK_HOLDER).catch(() => undefined),
        SILENCE_MS / 2,
      );
      if (!closed.aborted) await ended;
      for (const timer of [watch, poll]) clearInterval(timer);
    }).catch(() => undefined);
    await setTimeout(RELISTEN_MS, undefined, { signal: closed }).catch(() => undefined);
  }
}

export async function openPostgres(url: string, readers: number): Promise<Engine> {
  if (!/^postgres(ql)?:\/\//i.test(url.trim()))
    throw new Error('The database URL must start with postgresql://.');
  const config = configOf(url.trim());
  const reader = openPool({ ...config, max: readers });
  const pooled = await withBorrowed(reader, isPooled).catch((cause: NodeJS.ErrnoException) => {
    throw new Error(`PostgreSQL cannot be reached: ${cause.message || cause.code}`, { cause });
  });
  if (pooled)
    await requireTwoTransactions(config).catch(async (error: unknown) => {
      await reader.end();
      throw error;
    });

  const writer = sparingRoundTrips(openPool({ ...config, max: 1, pipeline: true }));
  const closed = new AbortController();
  // The store has heard of its own commits before their notification comes.
  const ownId = randomUUID();
  return {
    dialect: 'postgres',
    reader: databaseOn(reader),
    writer: databaseOn(writer.pool),
    shortcuts: { writer: writer.shortcut },
    begin: [
      `begin isolation level read committed; set local idle_in_transaction_session_timeout = ${SILENCE_MS};
      select pg_advisory_xact_lock(${LOCKS.write})`,
    ],
    commit: [`notify ${CHANNEL}, '${ownId}'; commit`],
    beginSnapshot: ['begin isolation level repeatable read read only'],
    alone: (work) => alone(reader, work),
    compact: (tables) => compactTables(config, tables),
    watch: (onCommit) => void listen(config, { pooled, ownId }, onCommit, closed.signal),
    async close() {
      closed.abort();
      // A pool that has ended leaves its queue to time out, so this takes a turn behind it.
      if (reader.waitingCount > 0) await reader.query('select 1').catch(() => undefined);
      await Promise.all([reader.end(), writer.pool.end()]);
    },
  };
}
