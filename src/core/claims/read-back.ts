import type { WritePacketCondition, WritePacketRow } from '../../generated/api.ts';
import { pick, rowId, rowName, type TouchedRow } from '../writes/rows.ts';

/** The columns that a write set in one row, or null where it deleted the row. */
export type RowState = WritePacketRow | null;

export interface ExpectedRow extends Pick<TouchedRow, 'table' | 'key'> {
  state: RowState;
}

export function stateLeftIn({ after, written }: TouchedRow): RowState {
  return after && pick(after, written);
}

/** What a write's columns should hold now, given what later governed writes did to the row, oldest first. */
export function stateAfter(own: RowState, later: readonly RowState[]): RowState {
  const latest = later.reduce((state, next) => next && { ...state, ...next }, own);
  return own && latest ? pick(latest, Object.keys(own)) : latest;
}

export function overwrites(later: RowState, earlier: RowState): boolean {
  return !later || !earlier || Object.keys(later).some((column) => column in earlier);
}

/** One query for each table. With a key of several columns it may find more rows than were asked for. */
export function queriesFor(
  rows: readonly ExpectedRow[],
): { table: string; key: string[]; columns: string[]; where: WritePacketCondition[] }[] {
  const groups = new Map<string, ExpectedRow[]>();
  for (const row of rows) {
    const group = JSON.stringify([row.table, Object.keys(row.key).sort()]);
    groups.set(group, [...(groups.get(group) ?? []), row]);
  }
  return [...groups.values()].map((group) => {
    const { table, key } = group[0] as ExpectedRow;
    return {
      table,
      key: Object.keys(key),
      columns: [...new Set(group.flatMap((row) => Object.keys({ ...row.key, ...row.state })))],
      where: Object.keys(key).map((column) => ({
        column,
        is: 'in',
        value: [...new Set(group.flatMap((row) => row.key[column] ?? []))],
      })),
    };
  });
}

/** Both sides of a read-back, by the name of each row. `found` is keyed by `rowId`. */
export function compareRows(
  rows: readonly ExpectedRow[],
  found: ReadonlyMap<string, WritePacketRow>,
): { expected: Record<string, RowState>; observed_value: Record<string, RowState> } {
  const observed = (row: ExpectedRow): RowState => {
    const now = found.get(rowId(row));
    return now ? pick(now, Object.keys(row.state ?? row.key)) : null;
  };
  return {
    expected: Object.fromEntries(rows.map((row) => [rowName(row), row.state])),
    observed_value: Object.fromEntries(rows.map((row) => [rowName(row), observed(row)])),
  };
}
