import type {
  WritePacketChange,
  WritePacketCondition,
  WritePacketRow,
  WritePacketRowChange,
  WritePacketStep,
} from '../../generated/api.ts';
import { canonicalJson } from '../hash.ts';
import { writtenColumns } from './steps.ts';

/** One row of a table, and what a step or a whole write does to it. */
export interface TouchedRow extends WritePacketRowChange {
  table: string;
  key: WritePacketRow;
  written: string[];
}

export function pick(row: WritePacketRow, columns: readonly string[]): WritePacketRow {
  return Object.fromEntries(columns.map((column) => [column, row[column] ?? null]));
}

/** The columns whose value an update changes. */
export function changedColumns({ before, after }: WritePacketRowChange): string[] {
  return before && after ? Object.keys(after).filter((column) => before[column] !== after[column]) : [];
}

export function whereKey(key: WritePacketRow): WritePacketCondition[] {
  return Object.entries(key).map(([column, value]) => ({ column, is: '=', value }));
}

export function rowId({ table, key }: Pick<TouchedRow, 'table' | 'key'>): string {
  return canonicalJson([table, key]);
}

/** How a row is named to a person: "policies (id 1042)". */
export function rowName({ table, key }: Pick<TouchedRow, 'table' | 'key'>): string {
  return `${table} (${Object.entries(key)
    .map(([column, value]) => `${column} ${value}`)
    .join(', ')})`;
}

export function touchedRows(step: WritePacketStep, change: WritePacketChange | undefined): TouchedRow[] {
  if (step.kind !== 'sql' || !change) return [];
  return change.rows.map((row) => ({
    ...row,
    table: step.table,
    key: pick(row.before ?? row.after ?? {}, step.key),
    written: writtenColumns(step),
  }));
}

/** Each row once, from before the first step that touches it to after the last. */
export function netRows(
  steps: readonly WritePacketStep[],
  changes: readonly WritePacketChange[],
): TouchedRow[] {
  const rows = new Map<string, TouchedRow>();
  for (const row of steps.flatMap((step, index) => touchedRows(step, changes[index]))) {
    const first = rows.get(rowId(row)) ?? row;
    rows.set(rowId(row), {
      ...first,
      after: row.after,
      written: [...new Set([...first.written, ...row.written])],
    });
  }
  return [...rows.values()];
}

/** Whether two states of a row are both absent, or agree in these columns. */
export function agreeOn(
  columns: readonly string[],
  a: WritePacketRow | null,
  b: WritePacketRow | null,
): boolean {
  return a && b ? columns.every((column) => a[column] === b[column]) : a === b;
}
