import { setTimeout } from 'node:timers/promises';
import type pg from 'pg';
import { LOOK_AGAIN_MS, withSession } from './postgres-sessions.ts';

const LONGEST_WAIT_MS = 10_000;

/** VACUUM keeps a deleted row for as long as any transaction could still see it. */
const OLDER_TRANSACTIONS = `select 1 where pg_snapshot_xmin(pg_current_snapshot()) <= $1::xid8 or exists (
  select from pg_stat_activity where datname = current_database() and age(backend_xmin) >= age(xid($1::xid8)))`;

export function compactTables(config: pg.ClientConfig, tables: readonly string[]): Promise<void> {
  return withSession(config, async (session) => {
    // The planner's statistics hold samples of the values.
    await session.query(`analyze ${tables.join()}`);
    const { rows } = await session.query<{ id: string }>('select pg_current_xact_id()::text as id');
    for (
      let waited = 0;
      (await session.query(OLDER_TRANSACTIONS, [rows[0]?.id])).rowCount;
      waited += LOOK_AGAIN_MS
    ) {
      if (waited > LONGEST_WAIT_MS)
        throw new Error('An older transaction is still open, so the tables cannot be rewritten yet.');
      await setTimeout(LOOK_AGAIN_MS);
    }
    for (const table of [...tables, 'pg_catalog.pg_statistic']) await session.query(`vacuum full ${table}`);
  });
}
