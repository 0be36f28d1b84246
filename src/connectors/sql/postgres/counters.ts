import type { EffectGap } from '#core/writes/effect.ts';
import type { Catalog } from '../catalog.ts';
import type { PostgresTable } from './catalog.ts';
import type { Connection } from './connection.ts';

/** Row changes as the database counts them: a row that is written twice counts twice. */
export interface Counted {
  inserted: number;
  updated: number;
  deleted: number;
  /** With all its partitions. */
  bytes: number;
  /** The table itself, or those of its partitions that changed. */
  parts: { source: PostgresTable; bytes: number }[];
}

export type Counters = Map<number, Omit<Counted, 'parts'>>;

const COUNTERS = `SELECT relid, n_tup_ins, n_tup_upd, n_tup_del, pg_relation_size(relid) FROM pg_stat_xact_user_tables
  WHERE n_tup_ins + n_tup_upd + n_tup_del > 0 AND schemaname !~ '^pg_temp' ORDER BY relid`;
const PARTITION_BYTES = 'SELECT coalesce(sum(pg_relation_size(relid)), 0) FROM pg_partition_tree($1::oid)';
/** TRUNCATE and writes to another server are not counted, but each leaves a lock. */
const UNCOUNTED = `SELECT DISTINCT t.oid, t.relname FROM pg_locks l JOIN pg_class t ON t.oid = l.relation
  WHERE l.pid = pg_backend_pid() AND t.relpersistence <> 't'
    AND (l.mode = 'AccessExclusiveLock' AND t.relkind IN ('r', 'm') OR l.mode = 'RowExclusiveLock' AND t.relkind = 'f')
  UNION ALL SELECT 0, 'every table' WHERE NOT current_setting('track_counts')::bool ORDER BY 2`;

/** They may still hold this connection's earlier transactions, so only the difference of two readings means anything. */
export async function readCounters(connection: Connection): Promise<Counters> {
  const { rows } = await connection.query(COUNTERS);
  return new Map(
    rows.map((row) => {
      const [oid = 0, inserted = 0, updated = 0, deleted = 0, bytes = 0] = row.map(Number);
      return [oid, { inserted, updated, deleted, bytes }];
    }),
  );
}

/** What was counted in each table since `start`, and where changes were made that cannot be counted. */
export async function countedSince(
  connection: Connection,
  catalog: Catalog<PostgresTable>,
  start: Counters,
): Promise<{ counts: Map<PostgresTable, Counted>; uncounted: EffectGap[] }> {
  const byOid = new Map(catalog.tables.map((table) => [table.oid, table]));
  const uncounted = (await connection.query(UNCOUNTED)).rows.map(([oid, name]): EffectGap => ({
    table: byOid.get(Number(oid))?.name ?? name ?? '',
    rows: null,
    why:
      oid === '0'
        ? 'The setting track_counts is off, so the database does not say what triggers and cascades change.'
        : 'A trigger empties or rebuilds it, or it is on another server.',
  }));

  const counts = new Map<PostgresTable, Counted>();
  for (const [oid, now] of await readCounters(connection)) {
    const source = byOid.get(oid);
    const since = (kind: 'inserted' | 'updated' | 'deleted'): number =>
      now[kind] - (start.get(oid)?.[kind] ?? 0);
    const isUncounted = uncounted.some(({ table }) => table === source?.name);
    if (!source || isUncounted || since('inserted') + since('updated') + since('deleted') === 0) continue;
    const home = catalog.homeOf(source);
    const sum = counts.get(home) ?? { inserted: 0, updated: 0, deleted: 0, bytes: now.bytes, parts: [] };
    if (home !== source && !counts.has(home))
      sum.bytes = Number((await connection.query(PARTITION_BYTES, [home.oid])).rows[0]?.[0]);
    for (const kind of ['inserted', 'updated', 'deleted'] as const) sum[kind] += since(kind);
    sum.parts.push({ source, bytes: now.bytes });
    counts.set(home, sum);
  }
  return { counts, uncounted };
}
