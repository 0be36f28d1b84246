import { mapInParts } from '#connectors/map-in-parts.ts';
import { LIMITS } from '#core/service/limits.ts';
import { listOfNames, quoteName } from '#core/writes/sql.ts';
import { storedColumns, typeOf, type Catalog, type Row, type Table } from '../catalog.ts';
import type { NetRow } from '../driver.ts';
import { NetRows } from '../net-rows.ts';
import { hasNoKey, tooManyRows } from '../refusals.ts';
import type { SqliteTable } from './catalog.ts';
import type { SqliteProcess } from './process.ts';
import { inexact, type SqliteRows } from './rows.ts';
import { survivesAsText, toText, type Stored } from './values.ts';

const KEYS_A_READ = 100_000;

/**
 * Temporary triggers that report the key of each row that is written. They belong to this connection, and leave
 * nothing in the file. SQLite runs them before the table's own, which could otherwise cut them off.
 */
export function watchingTriggers({ tables }: Catalog): string {
  return tables
    .flatMap((table, number) => {
      if (table.view) return [];
      const key = table.key.length > 0 ? table.key.map(quoteName) : ['_rowid_'];
      const report = (counts: number, row: string): string =>
        `SELECT countersign_touch(${counts}, ${number}, ${key.map((column) => `${row}.${column}`).join(', ')});`;
      const events = {
        INSERT: report(1, 'NEW'),
        UPDATE: report(1, 'OLD') + report(0, 'NEW'),
        DELETE: report(1, 'OLD'),
      };
      return Object.entries(events).map(
        ([event, body]) =>
          `CREATE TEMP TRIGGER countersign_${number}_${event} AFTER ${event} ON ${table.quoted} BEGIN ${body} END;`,
      );
    })
    .join('\n');
}

export function keyFrom(table: Table, stored: readonly Stored[]): Row {
  return Object.fromEntries(
    table.key.map((column, index) => {
      const value = stored[index] ?? null;
      const isExact = survivesAsText(value, typeOf(table, column)) && !toText(value)?.includes('\uFFFD');
      if (!isExact) throw inexact(table, column);
      return [column, toText(value)];
    }),
  );
}

/**
 * REPLACE deletes a row without firing a trigger, unless `recursive_triggers` is on, and that would make the
 * target's own triggers recurse. So such rows are found as the keys that are no longer there.
 */
async function replacedKeys(process: SqliteProcess, table: Table, known: readonly NetRow[]): Promise<Row[]> {
  const countOn = async (side: 'before' | 'after'): Promise<number> =>
    Number((await process.ask('run', side, `SELECT count(*) FROM ${table.quoted}`, [[]])).rows[0]?.[0]);
  const growth = known.reduce(
    (sum, { before, after }) => sum + Number(after !== null) - Number(before !== null),
    0,
  );
  const had = await countOn('before');
  if (had + growth === (await countOn('after'))) return [];
  if (table.key.length === 0) throw hasNoKey(table);

  const gone: Row[][] = [];
  const key = listOfNames(table.key);
  const isThere = table.key.map((column) => `${quoteName(column)} IS ?`).join(' AND ');
  const marks = table.key.map(() => '?').join(', ');
  for (let skip = 0; skip < had; skip += KEYS_A_READ) {
    const all = `SELECT ${key} FROM ${table.quoted} ORDER BY ${key} LIMIT ${KEYS_A_READ} OFFSET ${skip}`;
    const { rows: keys } = await process.ask('run', 'before', all, [[]]);
    const absent = `SELECT ${marks} WHERE NOT EXISTS (SELECT 1 FROM ${table.quoted} WHERE ${isThere})`;
    const { rows } = await process.ask(
      'run',
      'after',
      absent,
      keys.map((values) => [...values, ...values]),
    );
    gone.push(rows.map((values) => keyFrom(table, values)));
  }
  return gone.flat();
}

/** The rows that the watching triggers saw, and how many changes those were. */
export async function findChanges(
  process: SqliteProcess,
  rows: SqliteRows,
  { tables }: Catalog<SqliteTable>,
  mayHaveReplaced: boolean,
): Promise<{ changed: NetRow[]; watched: number }> {
  const { keys, changes } = await process.ask('touched');
  if (keys.length > 2 * LIMITS.writeRows) throw tooManyRows(changes);
  const net = new NetRows(rows.find);
  const changed: NetRow[][] = [];
  for (const [number, table] of tables.entries()) {
    const own = keys.filter(([first]) => Number(first) === number).map((key) => key.slice(1));
    if (own.length === 0) continue;
    let found: NetRow[];
    if (table.key.length > 0)
      found = await net.look(table, await mapInParts(own, (key) => keyFrom(table, key)));
    else {
      const byRowid = (side: 'before' | 'after'): Promise<Row[]> =>
        rows.select(side, table, storedColumns(table), 'WHERE _rowid_ = ?', own);
      if ((await byRowid('before')).length > 0) throw hasNoKey(table);
      found = (await byRowid('after')).map((after) => ({ table, before: null, after }));
    }
    changed.push(found);
    if (mayHaveReplaced || table.replaces)
      changed.push(await net.look(table, await replacedKeys(process, table, found)));
    for (const row of net.of(table).values()) rows.requireRestorable(row);
  }
  return { changed: changed.flat(), watched: changes };
}
