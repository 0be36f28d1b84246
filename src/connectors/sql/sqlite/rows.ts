import { Refused } from '#connectors/result.ts';
import { listOfNames, quoteName } from '#core/writes/sql.ts';
import { storedColumns, typeOf, type Row, type Table } from '../catalog.ts';
import type { NetRow, Transaction } from '../driver.ts';
import type { SqliteProcess } from './process.ts';
import { survivesAsText, toStored, toText, type Stored } from './values.ts';

type Side = Parameters<Transaction['find']>[0];

export const whereEach = (columns: readonly string[]): string =>
  `WHERE ${columns.map((column) => `${quoteName(column)} IS ?`).join(' AND ')}`;
export const storedValues = (table: Table, columns: readonly string[], row: Row): Stored[] =>
  columns.map((column) => toStored(row[column] ?? null, typeOf(table, column)));

export const inexact = (table: Table, column: string): Refused =>
  new Refused(
    'inexact_value',
    `${table.name}.${column} holds a value that does not fit its declared type, or text that is not UTF-8, so it could not be restored exactly.`,
  );

/** Reads rows as text, and remembers the few values that their text would not give back. */
export class SqliteRows {
  readonly #inexact = new Map<string, Set<string>>();

  constructor(private readonly process: SqliteProcess) {}

  async select(
    side: Side,
    table: Table,
    columns: readonly string[],
    tail: string,
    lists: unknown[][],
  ): Promise<Row[]> {
    const sql = `SELECT ${listOfNames(columns)} FROM ${table.quoted} ${tail}`;
    const { rows } = await this.process.ask('run', side, sql, lists);
    const types = columns.map((column) => typeOf(table, column));
    const texts: Row[] = [];
    for (const stored of rows) {
      const row: Row = Object.fromEntries(
        columns.map((column, index) => [column, toText(stored[index] ?? null)]),
      );
      for (const [index, column] of columns.entries()) {
        const value = stored[index] ?? null;
        const isMangled =
          typeof value === 'string' &&
          value.includes('\uFFFD') &&
          !(await this.#holds(side, table, column, value));
        if (isMangled || !survivesAsText(value, types[index] ?? ''))
          this.#marksOf(side, table, row).add(column);
      }
      texts.push(row);
    }
    return texts;
  }

  readonly find: Transaction['find'] = (side, table, by, wanted) =>
    this.select(
      side,
      table,
      storedColumns(table),
      whereEach(by),
      wanted.map((row) => storedValues(table, by, row)),
    );

  /** A revert writes back what a write replaced or deleted, so only those values must be exact. */
  requireRestorable({ table, before, after }: NetRow): void {
    if (!before || this.#inexact.size === 0) return;
    for (const column of this.#marksOf('before', table, before)) {
      const isKept =
        after && after[column] === before[column] && this.#marksOf('after', table, after).has(column);
      if (!isKept) throw inexact(table, column);
    }
  }

  #marksOf(side: Side, { name, key }: Table, row: Row): Set<string> {
    const id = JSON.stringify([side, name, key.map((column) => row[column])]);
    const marks = this.#inexact.get(id) ?? new Set();
    this.#inexact.set(id, marks);
    return marks;
  }

  /** Bytes that are not UTF-8 are read as U+FFFD. Such text, sent back, matches no row. */
  async #holds(side: Side, table: Table, column: string, text: string): Promise<boolean> {
    const sql = `SELECT 1 FROM ${table.quoted} WHERE ${quoteName(column)} = ? COLLATE BINARY LIMIT 1`;
    return (await this.process.ask('run', side, sql, [[text]])).rows.length > 0;
  }
}
