import { LIMITS } from '#core/service/limits.ts';
import { listOf } from '#core/text/words.ts';
import {
  actionOf,
  CAUSES,
  tally,
  type Effect,
  type EffectGap,
  type EffectRow,
  type EffectTable,
} from '#core/writes/effect.ts';
import { groupBy, pick } from '#core/writes/rows.ts';
import { Refused } from '../result.ts';
import { namesWithParents, storedColumns, typeOf, type Table } from './catalog.ts';
import { assignedIn, causeFinder, joinRekeyed } from './causes.ts';
import type { NetRow } from './driver.ts';
import { mapInParts } from '../map-in-parts.ts';
import { tooManyRows } from './refusals.ts';
import type { Session } from './session.ts';
import { markedColumns } from './settings.ts';

/** Whole numbers by size, and all else as text. */
function compareKeys(a: EffectRow, b: EffectRow, columns: readonly string[]): number {
  for (const column of columns) {
    const x = a.key[column] ?? '';
    const y = b.key[column] ?? '';
    if (x !== y) return (x.length !== y.length && /^\d+$/.test(x + y) ? x.length < y.length : x < y) ? -1 : 1;
  }
  return 0;
}

async function rowsOf(
  session: Session,
  table: Table,
  changed: ReadonlyMap<Table, NetRow[]>,
): Promise<EffectRow[]> {
  const causeOf = causeFinder(session, table, changed);
  const rows = await mapInParts(changed.get(table) ?? [], (row): EffectRow => {
    const { before, after, digested } = row;
    const key = pick(before ?? after ?? {}, table.key);
    return {
      table: table.name,
      action: actionOf(before, after),
      key,
      before,
      after,
      cause: causeOf(row),
      ...(digested && { digested }),
    };
  });
  return rows.sort(
    (a, b) => CAUSES.indexOf(a.cause) - CAUSES.indexOf(b.cause) || compareKeys(a, b, table.key),
  );
}

/** A trigger may add rows anywhere, as to an audit log. Nothing else may leave the connector's tables. */
function requireInReach(
  { transaction: { catalog } }: Session,
  table: Table,
  lost: number,
  cause: string,
): void {
  if (lost === 0 || catalog.reaches(table)) return;
  throw new Refused(
    'out_of_scope',
    `A ${cause} would update or delete ${lost === 1 ? 'a row' : 'rows'} of ${table.name}, a table that this connector may not touch.`,
  );
}

async function hasNoOtherRow(
  { transaction }: Session,
  table: Table,
  rows: readonly EffectRow[],
): Promise<boolean> {
  const had = rows.filter(({ before }) => before);
  const left = rows.filter(({ after }) => after);
  if (had.length < 2) return false;
  const text = `SELECT count(*) FROM (SELECT 1 FROM ${table.quoted} LIMIT ${left.length + 1}) some_rows`;
  return (await transaction.count({ text, values: [] })) === left.length;
}

async function describeTable(
  session: Session,
  table: Table,
  rows: EffectRow[],
  partitions: string[] = [],
): Promise<EffectTable> {
  const { settings, intents } = session;
  const columns = storedColumns(table);
  const { changed, counts } = tally(rows, columns);
  const isUsed = (column: string): boolean =>
    changed.includes(column) || intents.some((intent) => intent.columns.includes(column));
  const lists = {
    parents: table.parents,
    partitions,
    sensitive: markedColumns(settings.sensitive_columns, table),
    volatile: markedColumns(settings.volatile_columns, table).filter((column) => !isUsed(column)),
  };
  return {
    table: table.name,
    key: table.key,
    columns,
    types: columns.map((column) => typeOf(table, column)),
    changed,
    counts,
    ...((await hasNoOtherRow(session, table, rows)) && { every_row: true }),
    ...Object.fromEntries(Object.entries(lists).filter(([, { length }]) => length > 0)),
  };
}

/** Under column grants, a row is shown without the columns that the role may not read. */
function hiddenColumnsOf(session: Session, table: Table, rows: readonly EffectRow[]): EffectGap[] {
  const hidden = table.columns
    .filter(({ readable, generated }) => !readable && !generated)
    .map(({ name }) => name);
  const assigned = assignedIn(session, table);
  const mayChange =
    hidden.some((column) => assigned.has(column)) ||
    rows.some(({ action }) => action === 'delete') ||
    session.transaction.catalog.triggersOn(table).length > 0;
  if (hidden.length === 0 || storedColumns(table).length === 0 || !mayChange) return [];
  return [
    { table: table.name, rows: null, why: `The connector's role may not read ${listOf(hidden, 'or')}.` },
  ];
}

/** The effect of all that a session has run so far. */
export async function captureEffect(session: Session): Promise<Effect> {
  const { transaction, intents } = session;
  const found = await transaction.changes(session.touches);
  const changed = new Map(
    [...groupBy(found.rows, ({ table }) => table)].map(([table, rows]) => [
      table,
      joinRekeyed(session, table, rows),
    ]),
  );
  const count = [...changed.values()].reduce((sum, { length }) => sum + length, 0);
  if (count > LIMITS.writeRows) throw tooManyRows(count);

  const parts: { table: Table; rows: EffectRow[] }[] = [];
  for (const table of changed.keys()) parts.push({ table, rows: await rowsOf(session, table, changed) });
  const rank = ({ rows }: (typeof parts)[number]): number => CAUSES.indexOf(rows[0]?.cause ?? '');
  parts.sort(
    (a, b) => rank(a) - rank(b) || b.rows.length - a.rows.length || (a.table.name < b.table.name ? -1 : 1),
  );
  for (const [table, lost] of found.lostUnseen) requireInReach(session, table, lost, 'cascade or a trigger');
  const tables: EffectTable[] = [];
  for (const { table, rows } of parts) {
    const lost = rows.filter(({ before }) => before);
    requireInReach(session, table, lost.length, lost[0]?.cause ?? '');
    tables.push(await describeTable(session, table, rows, found.partitions.get(table)));
  }

  const written = new Set([...changed.keys(), ...session.touches.keys()]);
  const rowsIn = (table: Table): EffectRow[] => parts.find((part) => part.table === table)?.rows ?? [];
  const unseen = [
    ...found.unseen,
    ...[...written].flatMap((table) => hiddenColumnsOf(session, table, rowsIn(table))),
  ];
  const reads = namesWithParents(intents.flatMap((intent) => intent.tables));
  return { tables, reads, unseen, revert_leaves: unseen, rows: parts.flatMap(({ rows }) => rows) };
}
