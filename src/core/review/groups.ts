import type { WritePacketEffect } from '#generated/api.ts';
import { CAUSES, type EffectRow, type EffectTable } from '../writes/effect.ts';
import { groupBy } from '../writes/rows.ts';
import type { Cell } from './cells.ts';

/** A row with its place among all the rows and, in a batch, the write that it belongs to. */
export type NumberedRow = EffectRow & { index: number; write?: string };

/** The rows of one table to which the same thing happens, for the same cause. */
export interface Group extends Pick<EffectRow, 'action' | 'cause'> {
  table: EffectTable;
  rows: NumberedRow[];
  /** The columns in which the write decides a new value. */
  written: string[];
}

export const numbered = (rows: readonly EffectRow[]): NumberedRow[] =>
  rows.map((row, index) => ({ ...row, index }));

export const beforeOf = (row: EffectRow, column: string): Cell => row.before?.[column] ?? null;
export const afterOf = (row: EffectRow, column: string): Cell => row.after?.[column] ?? null;

/** Whether the write decides a new value here. A clock or a sequence does not count. */
export function isWritten(row: EffectRow, column: string): boolean {
  return (
    row.after !== null &&
    afterOf(row, column) !== beforeOf(row, column) &&
    !row.set_when_run?.includes(column)
  );
}

export function writtenColumns(table: EffectTable, rows: readonly EffectRow[]): string[] {
  return table.columns.filter((column) => rows.some((row) => isWritten(row, column)));
}

/** The key, then the columns that the write sets, then the rest, and last what the database fills in. */
export function columnsInOrder(group: Group): string[] {
  const { key, columns } = group.table;
  const isFilledIn = (column: string): boolean =>
    group.rows.some((row) => row.set_when_run?.includes(column));
  const rest = columns.filter((column) => !isFilledIn(column));
  return [...new Set([...key, ...group.written, ...rest, ...columns])];
}

export const groupId = ({ cause, action, table }: Pick<EffectRow, 'cause' | 'action' | 'table'>): string =>
  `${cause} ${action} ${table}`;

/** What the write itself does comes first, then what follows from it. */
export function groupsOf(
  { tables }: Pick<WritePacketEffect, 'tables'>,
  rows: readonly NumberedRow[],
): Group[] {
  const buckets = groupBy(rows, groupId);
  return tables
    .flatMap((table) =>
      table.counts.map(({ action, cause }) => {
        const own = buckets.get(groupId({ cause, action, table: table.table })) ?? [];
        return { table, action, cause, rows: own, written: writtenColumns(table, own) };
      }),
    )
    .sort((a, b) => CAUSES.indexOf(a.cause) - CAUSES.indexOf(b.cause));
}

/** The most rows that can be called exceptions among so many. Among three, none can. */
export function mostExceptions(rows: number): number {
  return rows < 4 ? 0 : Math.max(1, Math.min(5, Math.floor(rows / 10)), Math.floor(rows / 50));
}

/** The value that nearly all rows share, and the few rows that do not. Undefined when there is no such value. */
export function nearlyAll<Value>(
  rows: readonly NumberedRow[],
  valueOf: (row: NumberedRow) => Value,
): { value: Value; others: NumberedRow[] } | undefined {
  const limit = mostExceptions(rows.length);
  const counts = new Map<Value, number>();
  for (const row of rows) {
    const value = valueOf(row);
    if (counts.set(value, (counts.get(value) ?? 0) + 1).size > limit + 1) return undefined;
  }
  const common = [...counts].find(([, count]) => count >= rows.length - limit);
  return common && { value: common[0], others: rows.filter((row) => valueOf(row) !== common[0]) };
}

/** Two dry runs can draw the same number from a sequence, and still mean different rows. */
export function hasSettledKey({ key, set_when_run }: EffectRow): boolean {
  const columns = Object.keys(key);
  return columns.length > 0 && !columns.some((column) => set_when_run?.includes(column));
}
