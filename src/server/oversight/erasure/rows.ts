// Reads any table by its entry in `places.ts`. Erasure is the one feature that must see every feature's rows.
import { setImmediate } from 'node:timers/promises';
import { sql, type RawBuilder } from 'kysely';
import { notFound } from '#server/platform/problem.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { EVERY_PLACE, type Table, type TablePlace } from './places.ts';

export type Row = Record<string, string | number | Buffer | null>;
type Condition = RawBuilder<unknown>;

const ROWS_A_READ = 200;
/** One of these can hold a whole file. */
const FILES_A_READ = 4;

export const placeOf = (table: Table): TablePlace =>
  EVERY_PLACE.find((place) => place.table === table) ?? notFound('place', table);

const keyColumns = ({ key }: TablePlace): Condition =>
  sql`(${sql.join(key.map((column) => sql.ref(column)))})`;
const keyValues = ({ key }: TablePlace, row: Row): Condition =>
  sql`(${sql.join(key.map((column) => row[column]))})`;

export const isRow = (place: TablePlace, row: Row): Condition =>
  sql`${keyColumns(place)} = ${keyValues(place, row)}`;

export async function* rowsIn(
  db: Database,
  place: TablePlace,
  where: Condition = sql`true`,
  only?: string[],
): AsyncGenerator<Row> {
  const columns = only
    ? sql.join([...new Set([...place.key, ...only])].map((column) => sql.ref(column)))
    : sql`*`;
  const isFile = !only && ['paper_contents', 'content_parts', 'request_uploads'].includes(place.table);
  for (let after: Condition = sql`true`; ;) {
    const { rows } =
      await sql<Row>`select ${columns} from ${sql.table(place.table)} where ${after} and (${where})
      order by ${sql.join(place.key.map((column) => sql.ref(column)))} limit ${isFile ? FILES_A_READ : ROWS_A_READ}`.execute(
        db,
      );
    const last = rows.at(-1);
    if (!last) return;
    yield* rows;
    after = sql`${keyColumns(place)} > ${keyValues(place, last)}`;
    // SQLite answers without yielding, which would starve every other request.
    await setImmediate();
  }
}

/** The rows of a place that are of these cases. */
export function ofCases({ of }: TablePlace, cases: readonly string[]): Condition {
  if (!of) return sql`false`;
  const [column, ...parents] = of;
  const owners = parents.map(
    ([table, key]) =>
      sql`select ${sql.ref(key)} from ${sql.table(table)} where ${ofCases(placeOf(table), cases)}`,
  );
  return sql`${sql.ref(column)} in (${parents.length > 0 ? sql.join(owners, sql` union all `) : sql.join(cases)})`;
}

export async function caseOfRow(db: Database, { of }: TablePlace, row: Row): Promise<string | undefined> {
  if (!of) return undefined;
  const [column, [table, key] = ['cases', 'id'] as const] = of;
  const {
    rows: [parent],
  } = await sql<Row>`select * from ${sql.table(table)} where ${sql.ref(key)} = ${row[column]}`.execute(db);
  return parent && (table === 'cases' ? String(parent.id) : caseOfRow(db, placeOf(table), parent));
}

/** Deletes rows or, given values, puts those in their place. */
export async function clearRows(
  db: Database,
  { table }: TablePlace,
  where: Condition,
  values?: Row | TablePlace['blank'],
): Promise<void> {
  const pairs = Object.entries(values ?? {}).map(([column, value]) => sql`${sql.ref(column)} = ${value}`);
  await (
    values
      ? sql`update ${sql.table(table)} set ${sql.join(pairs)} where ${where}`
      : sql`delete from ${sql.table(table)} where ${where}`
  ).execute(db);
}
