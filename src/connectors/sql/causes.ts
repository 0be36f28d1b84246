import { digestUntouched, type EffectRow } from '#core/writes/effect.ts';
import { groupBy } from '#core/writes/rows.ts';
import { valuesId, type ForeignKey, type Table } from './catalog.ts';
import type { NetRow } from './driver.ts';
import type { Session } from './session.ts';

/** The columns of a table to which the steps give a value, through it or through a parent. */
export function assignedIn(
  { intents, transaction }: Pick<Session, 'intents' | 'transaction'>,
  table: Table,
): Map<string, { fromClock: boolean }> {
  const assigned = intents
    .flatMap((intent) => intent.assigned)
    .filter((each) => each.table === table || transaction.catalog.familyOf(each.table).includes(table));
  // A clock wins, where several steps set one column.
  return new Map(
    assigned.sort((a, b) => Number(a.fromClock) - Number(b.fromClock)).map((each) => [each.column, each]),
  );
}

/** A row whose key changed was found as one gone and one added. Where the two surely belong together, they are one update. */
export function joinRekeyed(session: Session, table: Table, rows: NetRow[]): NetRow[] {
  const updates = session.intents.filter(({ writes }) => writes.some(({ action }) => action === 'update'));
  const set = assignedIn({ transaction: session.transaction, intents: updates }, table);
  const carried = table.foreignKeys.flatMap(({ on_update, columns }) =>
    on_update === 'cascade' ? columns : [],
  );
  const stays = (column: string): boolean => !set.has(column) && !carried.includes(column);
  if (table.key.every(stays)) return rows;

  const joined = new Set(rows);
  const others = Object.keys(rows[0]?.before ?? rows[0]?.after ?? {}).filter(stays);
  const unique = table.columns.filter(({ unique, name }) => unique && stays(name)).map(({ name }) => name);
  for (const columns of [table.key.filter(stays), others, unique]) {
    const halves = [...joined].filter(({ before, after }) => !before || !after);
    for (const [a, b, third] of groupBy(halves, (row) =>
      valuesId(row.before ?? row.after ?? {}, columns),
    ).values()) {
      const before = a?.before ?? b?.before;
      const after = a?.after ?? b?.after;
      if (!a || !b || third || !before || !after) continue;
      joined.delete(a);
      joined.delete(b);
      joined.add(digestUntouched({ table, before, after }));
    }
  }
  return [...joined];
}

/** Tells, for each row of one table, what changed it. */
export function causeFinder(
  session: Session,
  table: Table,
  changed: ReadonlyMap<Table, NetRow[]>,
): (row: NetRow) => EffectRow['cause'] {
  const { catalog } = session.transaction;
  const touched = session.touches.get(table);
  const hasTriggers = [...changed.keys()].some((each) => catalog.triggersOn(each).length > 0);

  /** The values that a foreign key pointed at, and that its parents no longer hold. */
  const lostBy = ({ table: name, references, on_delete, on_update }: ForeignKey): Set<string> => {
    const parent = catalog.get(name);
    const rows = (parent && changed.get(catalog.homeOf(parent))) ?? [];
    return new Set(
      rows.flatMap(({ before, after }) => {
        const id = before && valuesId(before, references);
        const acts = /cascade|set/.test(after ? on_update : on_delete);
        return id !== null && acts && !(after && id === valuesId(after, references)) ? id : [];
      }),
    );
  };
  const links = table.foreignKeys.map((link) => ({ columns: link.columns, lost: lostBy(link) }));

  return ({ before, after }) => {
    if ([after, before].some((row) => row && touched?.get(valuesId(row, table.key))?.times)) return 'step';
    const follows = ({ columns, lost }: (typeof links)[number]): boolean =>
      before !== null &&
      lost.has(valuesId(before, columns)) &&
      (!after || valuesId(before, columns) !== valuesId(after, columns));
    if (links.some(follows)) return 'cascade';
    // REPLACE deletes the rows that are in its way without returning them.
    const isReplaced = !after && touched !== undefined && session.transaction.mayReplace(table);
    return session.blind.has(table) || isReplaced || !hasTriggers ? 'step' : 'trigger';
  };
}
