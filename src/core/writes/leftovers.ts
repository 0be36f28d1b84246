import type { WritePacketRow } from '#generated/api.ts';
import { listOf } from '../text/words.ts';
import { actionOf, type Effect, type EffectGap, type EffectRow } from './effect.ts';
import { changedColumns, groupBy, pick, placeAfter, rowId } from './rows.ts';

type Leftover = Pick<EffectRow, 'table' | 'before' | 'after'>;

/** What is still not as it was after a write and its revert, in words. */
export function describeLeftovers(rows: readonly Leftover[]): EffectGap[] {
  const groups = groupBy(rows, ({ table, before, after }) =>
    JSON.stringify([table, actionOf(before, after)]),
  );
  return [...groups.values()].map((group) => {
    const { table, before, after } = group[0] as Leftover;
    const columns = [...new Set(group.flatMap(changedColumns))];
    const why = {
      insert: 'The added rows stay.',
      delete: 'The deleted rows are not put back.',
      update: `${listOf(columns, 'and')} ${columns.length === 1 ? 'does' : 'do'} not go back to what ${columns.length === 1 ? 'it was' : 'they were'}.`,
    }[actionOf(before, after)];
    return { table, rows: group.length, ...(columns.length > 0 && { columns }), why };
  });
}

/** The net change of a write and then its revert. */
export function leftoversOf(write: Effect, revert: Effect): Leftover[] {
  const volatile = new Map(revert.tables.map(({ table, volatile = [] }) => [table, volatile]));
  const net = new Map<string | EffectRow, Leftover>();
  const note = (
    id: string | EffectRow,
    table: string,
    was: WritePacketRow | null,
    is: WritePacketRow | null,
  ): void =>
    void net.set(id, { table, before: net.has(id) ? (net.get(id)?.before ?? null) : was, after: is });
  // Rows leave their places before any takes a new one, since an update may move one key onto another.
  for (const { rows } of [write, revert]) {
    for (const row of rows) if (row.before) note(rowId(row), row.table, row.before, null);
    for (const row of rows)
      if (row.after)
        note(Object.keys(row.key).length > 0 ? rowId(placeAfter(row)) : row, row.table, null, row.after);
  }
  return [...net.values()].flatMap(({ table, before, after }) => {
    if (!before || !after) return (before ?? after) ? { table, before, after } : [];
    const columns = changedColumns({ before, after }).filter(
      (column) => column in before && !volatile.get(table)?.includes(column),
    );
    return columns.length > 0 ? { table, before, after: pick(after, columns) } : [];
  });
}
