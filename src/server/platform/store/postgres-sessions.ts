import pg from 'pg';

export const LOOK_AGAIN_MS = 100;
const POOLER_WAIT_MS = 10_000;

/** A lost connection fails the query that next uses it. Left unheard, the event would end the process. */
export const ignoreErrors = (source: pg.Pool | pg.ClientBase): void =>
  void (source as pg.Pool).on('error', () => undefined);

/** Runs `use` on a connection of its own, whose locks and subscriptions end with it. */
export async function withSession<Result>(
  config: pg.ClientConfig,
  use: (session: pg.Client) => Promise<Result>,
): Promise<Result> {
  const session = new pg.Client(config);
  ignoreErrors(session);
  await session.connect();
  return use(session).finally(() => session.end());
}

/** Runs `use` on a connection of the pool. After a failure, nobody gets that connection again. */
export async function withBorrowed<Result>(
  pool: pg.Pool,
  use: (session: pg.PoolClient) => Promise<Result>,
): Promise<Result> {
  const session = await pool.connect();
  try {
    const result = await use(session);
    session.release();
    return result;
  } catch (error) {
    session.release(true);
    throw error;
  }
}

/** A pooler such as PgBouncer makes up the process id that it gives its client. */
export async function isPooled(session: pg.PoolClient): Promise<boolean> {
  const { rows } = await session.query<{ pid: number }>('select pg_backend_pid() as pid');
  return rows[0]?.pid !== (session as pg.PoolClient & { processID: number }).processID;
}

/** A server that starts holds one transaction open while it migrates in another. */
export async function requireTwoTransactions(config: pg.ClientConfig): Promise<void> {
  const impatient = { ...config, query_timeout: POOLER_WAIT_MS };
  const inTransaction = (work: () => Promise<void>): Promise<void> =>
    withSession(impatient, async (session) => {
      await session.query('begin');
      await work();
      await session.query('rollback');
    });
  await inTransaction(() => inTransaction(() => Promise.resolve())).catch((cause: Error) => {
    throw new Error(
      `The connection pooler must allow two transactions at once (${cause.message}). For PgBouncer, set pool_mode to transaction or session, and default_pool_size to 5 or more.`,
      { cause },
    );
  });
}
