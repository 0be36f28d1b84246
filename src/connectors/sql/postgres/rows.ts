import { listOfNames, quoteName } from '#core/writes/sql.ts';
import { storedColumns, typeOf, type Row, type Table } from '../catalog.ts';
import type { BoundSql } from '../driver.ts';
import type { PostgresTable } from './catalog.ts';
import type { Connection, Text } from './connection.ts';

/** A table's own rows. Those of an inheriting table have more columns, and are read from there. */
export const only = (table: Table): string =>
  `${(table as PostgresTable).isPartitioned ? '' : 'ONLY '}${table.quoted}`;

/** A statement returns a time as JSON writes it, which the role's own date style does not change. */
export function returnedColumns(table: Table, qualifier: string, columns: readonly string[]): string {
  const items = columns.map((column) => {
    const name = `${qualifier}.${quoteName(column)}`;
    return /^(date|timestamp.*zone)$/.test(typeOf(table, column))
      ? `pg_catalog.to_json(${name}) #>> '{}'`
      : name;
  });
  return items.join(', ');
}

export function toRows(columns: readonly string[], rows: readonly Text[][]): Row[] {
  // Copied from one blank, so that a column named __proto__ is a plain field.
  const blank: Row = Object.fromEntries(columns.map((column) => [column, null]));
  return rows.map((values) => {
    const row = { ...blank };
    columns.forEach((column, index) => (row[column] = values[index] ?? null));
    return row;
  });
}

export async function selectRows(
  connection: Connection,
  columns: readonly string[],
  source: string,
  { text, values }: BoundSql,
): Promise<Row[]> {
  const { rows } = await connection.query(`SELECT ${listOfNames(columns)} FROM ${source} ${text}`, values);
  return toRows(columns, rows);
}

/** Rows as a SELECT with one text array for each column, so that any number of them is one statement. */
export function givenRows(table: Table, columns: readonly string[], rows: readonly Text[][]): BoundSql {
  const each = (write: (index: number, column: string) => string): string =>
    columns.map((column, index) => write(index, column)).join(', ');
  return {
    text: `SELECT ${each((index, column) => `c${index}::${typeOf(table, column)} AS c${index}`)}
      FROM unnest(${each((index) => `$${index + 1}::text[]`)}) given (${each((index) => `c${index}`)})`,
    values: columns.map((_column, index) => rows.map((row) => row[index])),
  };
}

export const valuesIn = (columns: readonly string[], rows: readonly Row[]): Text[][] =>
  rows.map((row) => columns.map((column) => row[column] ?? null));

export function whereAnyOf(table: Table, by: readonly string[], wanted: readonly Row[]): BoundSql {
  const { text, values } = givenRows(table, by, valuesIn(by, wanted));
  const isOneValue = by.length === 1 && !typeOf(table, by[0] ?? '').endsWith(']');
  return { text: `WHERE (${listOfNames(by)}) ${isOneValue ? '= ANY ($1)' : `IN (${text})`}`, values };
}

export function findRows(
  connection: Connection,
  table: Table,
  by: readonly string[],
  wanted: readonly Row[],
): Promise<Row[]> {
  return selectRows(connection, storedColumns(table), only(table), whereAnyOf(table, by, wanted));
}
