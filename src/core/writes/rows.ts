import type { WritePacketEffectRow, WritePacketRow, WritePacketRowChange } from '#generated/api.ts';

/** One row of a table. */
export type RowKey = Pick<WritePacketEffectRow, 'table' | 'key'>;

export function pick(row: WritePacketRow, columns: readonly string[]): WritePacketRow {
  return Object.fromEntries(columns.map((column) => [column, row[column] ?? null]));
}

/** The columns whose value an update changes. */
export function changedColumns({ before, after }: WritePacketRowChange): string[] {
  return before && after ? Object.keys(after).filter((column) => before[column] !== after[column]) : [];
}

export function rowId({ table, key }: RowKey): string {
  const columns = Object.keys(key).sort();
  return JSON.stringify([table, columns, columns.map((column) => key[column])]);
}

/** Where a row is once the write has run. An update may have changed its key. */
export function placeAfter({ table, key, after }: WritePacketEffectRow): RowKey {
  return { table, key: after ? pick(after, Object.keys(key)) : key };
}

/** How a row is named to a person: "policies (id 1042)". */
export function rowName({ table, key }: RowKey): string {
  const parts = Object.entries(key).map(([column, value]) => `${column} ${value}`);
  return parts.length > 0 ? `${table} (${parts.join(', ')})` : `A row of ${table}`;
}

/** Whether two states of a row are both absent, or agree in these columns. */
export function agreeOn(
  columns: readonly string[],
  a: WritePacketRow | null,
  b: WritePacketRow | null,
): boolean {
  return a && b ? columns.every((column) => a[column] === b[column]) : a === b;
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
