// Every command waits for the write lock, so each round trip that is made under it caps the rate of all servers.
import type { PostgresPool, PostgresPoolClient } from 'kysely';
import type pg from 'pg';
import type { Shortcut } from './prepared.ts';

type Result = pg.QueryResult<Record<string, unknown>>;
type Query = (text: string, values: readonly unknown[]) => Promise<Result>;

/** These give nothing back, so the next statement can follow them at once. */
const NEEDS_NO_ANSWER = /^(savepoint \w+|insert into "\w+" \([^()]*\) values \([$\d, ]*\))$/;
const CHANGES_TABLE = /^(?:insert into|update|delete from) ("\w+")/;
const MOST_ROWS_KEPT = 20;

/** One transaction's statements. Nobody else writes meanwhile, so a read holds until one of them changes its table. */
function sparing(client: pg.PoolClient): Query {
  const reads = new Map<string, Promise<Result>>();
  let unseenFailure: Error | undefined;

  function forgetWhatChanges(text: string): void {
    const table = CHANGES_TABLE.exec(text)?.[1]?.slice(1, -1);
    if (/^(savepoint|release) /.test(text)) return;
    for (const key of reads.keys()) if (!table || key.includes(table)) reads.delete(key);
  }

  async function send(text: string, values: unknown[]): Promise<Result> {
    try {
      return await client.query(text, values);
    } catch (error) {
      // After a failure, PostgreSQL says only that the transaction is aborted.
      const cause = unseenFailure ?? error;
      unseenFailure = undefined;
      throw cause;
    }
  }

  async function read(text: string, values: unknown[]): Promise<Result> {
    const key = JSON.stringify([text, values]);
    // Kept from the moment that it is sent, so that a change which follows before its answer drops it.
    const answer = reads.get(key) ?? send(text, values);
    reads.set(key, answer);
    const result = await answer;
    if (result.rows.length > MOST_ROWS_KEPT) reads.delete(key);
    return { ...result, rows: result.rows.map((row) => ({ ...row })) };
  }

  return (text, [...values]) => {
    if (text.startsWith('select ')) return read(text, values);
    forgetWhatChanges(text);
    if (!NEEDS_NO_ANSWER.test(text)) return send(text, values);
    // The store waits for the release of each write's savepoint, which fails if this has.
    client.query(text, values).catch((error: Error) => (unseenFailure ??= error));
    return Promise.resolve({ command: 'INSERT', rowCount: 1, oid: 0, rows: [], fields: [] });
  };
}

/**
 * The pool must be of one connection, in pipeline mode, in which a statement is sent before the one ahead of it has been
 * answered. Kysely sends one at a time, so only statements that take the shortcut can share a round trip.
 */
export function sparingRoundTrips(pool: pg.Pool): { pool: PostgresPool; shortcut: Shortcut } {
  let query: Query;
  return {
    pool: {
      async connect() {
        const client = await pool.connect();
        query = sparing(client);
        // Kysely's type also takes a cursor, which no write uses.
        return { query, release: () => client.release() } as unknown as PostgresPoolClient;
      },
      end: () => pool.end(),
    },
    shortcut: async (text, parameters) => (await query(text, parameters)).rows,
  };
}
