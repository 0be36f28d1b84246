import { canonicalJson } from '../json/hash.ts';
import type { EffectRow } from '../writes/effect.ts';
import { groupBy, rowId } from '../writes/rows.ts';
import { afterOf, hasSettledKey } from './groups.ts';

/** Some rows, and how many there are in all. */
export interface Some<Item> {
  count: number;
  first: Item[];
}

/** How the rows of a write differ from those of the write that it revises. */
export interface RowRevision {
  added: Some<EffectRow>;
  dropped: Some<EffectRow>;
  /** Rows that both change, in different ways. `columns` are those that end up differently. */
  altered: Some<{ earlier: EffectRow; row: EffectRow; columns: string[] }>;
  same: number;
}

const MOST_SHOWN = 10;
const some = <Item>(items: Item[]): Some<Item> => ({
  count: items.length,
  first: items.slice(0, MOST_SHOWN),
});

/** A row whose key is still to be drawn, or that has none, is known by its values. */
function identityOf(row: EffectRow): string {
  if (hasSettledKey(row)) return rowId(row);
  const values = Object.entries(row.before ?? row.after ?? {}).filter(
    ([column]) => !row.set_when_run?.includes(column),
  );
  return canonicalJson([row.table, row.action, Object.fromEntries(values)]);
}

/** Compares by key and by field, never by position. Audit rows only mirror the others, and are left out. */
export function compareRows(earlierRows: readonly EffectRow[], rows: readonly EffectRow[]): RowRevision {
  const matters = ({ cause, action }: EffectRow): boolean => cause !== 'trigger' || action !== 'insert';
  const waiting = groupBy(earlierRows.filter(matters), identityOf);
  const added: EffectRow[] = [];
  const altered: RowRevision['altered']['first'] = [];
  let same = 0;
  for (const row of rows.filter(matters)) {
    const earlier = waiting.get(identityOf(row))?.pop();
    if (!earlier) {
      added.push(row);
      continue;
    }
    const columns = Object.keys({ ...earlier.after, ...row.after }).filter(
      (column) =>
        afterOf(earlier, column) !== afterOf(row, column) &&
        !(row.set_when_run?.includes(column) && earlier.set_when_run?.includes(column)),
    );
    if (columns.length > 0 || earlier.action !== row.action) altered.push({ earlier, row, columns });
    else same += 1;
  }
  return { added: some(added), dropped: some([...waiting.values()].flat()), altered: some(altered), same };
}
