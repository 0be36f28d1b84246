import type { WritePacketCondition, WriteShapeArgument, WriteShapeValue } from '#generated/api.ts';
import type { SqlStep } from './steps.ts';

/** Puts a value into a statement: as a placeholder to run it, or as a literal to show it. */
export type Bind = (value: WriteShapeValue, column: string) => string;

export function quoteName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

function quoteTable(table: string): string {
  return table.split('.').map(quoteName).join('.');
}

function single(value: WriteShapeArgument, column: string): WriteShapeValue {
  if (Array.isArray(value)) throw new TypeError(`${column} is given a list where one value belongs.`);
  return value;
}

function conditionSql({ column, is, value }: WritePacketCondition, bind: Bind): string {
  const name = quoteName(column);
  if (is === 'in') {
    const items = [value].flat().map((item) => bind(item, column));
    return items.length > 0 ? `${name} IN (${items.join(', ')})` : '1 = 0';
  }
  if (value === null && is === '=') return `${name} IS NULL`;
  if (value === null && is === '<>') return `${name} IS NOT NULL`;
  return `${name} ${is} ${bind(single(value, column), column)}`;
}

export function whereSql(conditions: readonly WritePacketCondition[], bind: Bind): string {
  // A step that lost its conditions must touch no row, rather than all of them.
  return `WHERE ${conditions.map((condition) => conditionSql(condition, bind)).join('\n  AND ') || '1 = 0'}`;
}

/** The one statement of a step. Connectors run it and people read it, so the two cannot differ. */
export function stepSql(
  { action, table, values = {}, where = [] }: SqlStep,
  bind: Bind,
  insertClause = '',
): string {
  // Sorted, because a packet's hash does not fix the order of its keys.
  const columns = Object.keys(values).sort();
  const valueOf = (column: string): string => bind(single(values[column] ?? null, column), column);
  switch (action) {
    case 'insert':
      return `INSERT INTO ${quoteTable(table)} (${columns.map(quoteName).join(', ')})${insertClause}\nVALUES (${columns.map(valueOf).join(', ')})`;
    case 'update': {
      const assignments = columns.map((column) => `${quoteName(column)} = ${valueOf(column)}`);
      return `UPDATE ${quoteTable(table)}\nSET ${assignments.join(', ')}\n${whereSql(where, bind)}`;
    }
    case 'delete':
      return `DELETE FROM ${quoteTable(table)}\n${whereSql(where, bind)}`;
  }
}

/** For reading only. What runs has its values bound. */
export function sqlLiteral(value: WriteShapeValue): string {
  return typeof value === 'string' ? `'${value.replaceAll("'", "''")}'` : String(value).toUpperCase();
}

export const listOfNames = (columns: readonly string[]): string => columns.map(quoteName).join(', ');
