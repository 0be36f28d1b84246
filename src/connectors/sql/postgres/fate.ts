import type { Connection } from './connection.ts';

/** Changes when the cluster restarts or recovers from a crash, after which it may give out an id a second time. */
const RUN = `(SELECT concat(extract(epoch FROM pg_postmaster_start_time()), '-', extract(epoch FROM stats_reset))
  FROM pg_stat_archiver)`;

/** The open transaction's id, with the run of the cluster that gave it. */
export async function identify(connection: Connection): Promise<string> {
  return (await connection.query(`SELECT txid_current() || '@' || ${RUN}`)).rows[0]?.[0] ?? '';
}

/** Undefined if the cluster has forgotten that transaction, or if the id may now be another's. */
export async function fateOf(
  connection: Connection,
  transactionId: string,
): Promise<'committed' | 'aborted' | undefined> {
  const { rows } = await connection.query(
    `SELECT CASE WHEN $2 = ${RUN} THEN txid_status($1) END`,
    transactionId.split('@'),
  );
  const status = rows[0]?.[0];
  return status === 'committed' || status === 'aborted' ? status : undefined;
}
