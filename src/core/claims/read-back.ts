import type { WritePacketRow } from '#generated/api.ts';
import { sha256Hex } from '../json/hash.ts';
import { boundColumns, type EffectRow } from '../writes/effect.ts';
import { agreeOn, pick, placeAfter, rowId, rowName, type RowKey } from '../writes/rows.ts';
import { countRows } from '../writes/steps.ts';

/** The columns that a write set in one row, or null where it deleted the row. */
export type RowState = WritePacketRow | null;

export interface ExpectedRow extends RowKey {
  state: RowState;
}

export type Sides = Record<'expected' | 'observed_value', Record<string, unknown>>;

/** Evidence names this many rows, those that differ first. The rest are compared all the same, by their hash. */
const MOST_NAMED = 100;

/** What an effect leaves at each key. A clock is left out, since any later change of the row moves it. */
export function statesLeftBy(rows: readonly EffectRow[]): ExpectedRow[] {
  const keyed = rows.filter(({ key }) => Object.keys(key).length > 0);
  const left = new Map<string, ExpectedRow>();
  for (const { table, key, before } of keyed)
    if (before) left.set(rowId({ table, key }), { table, key, state: null });
  for (const row of keyed) {
    const place = placeAfter(row);
    if (row.after) left.set(rowId(place), { ...place, state: pick(row.after, boundColumns(row)) });
  }
  return [...left.values()];
}

/** What a write's columns should hold now, given what later governed writes did to the row, oldest first. */
export function stateAfter(own: RowState, later: readonly RowState[]): RowState {
  const latest = later.reduce((state, next) => next && { ...state, ...next }, own);
  return own && latest ? pick(latest, Object.keys(own)) : latest;
}

export function overwrites(later: RowState, earlier: RowState): boolean {
  return !later || !earlier || Object.keys(later).some((column) => column in earlier);
}

/** Both sides of a read-back, by the name of each row. `found` is keyed by `rowId`. */
export function compareRows(rows: readonly ExpectedRow[], found: ReadonlyMap<string, WritePacketRow>): Sides {
  const pairs = rows.map((row) => {
    const now = found.get(rowId(row));
    const observed_value = now ? pick(now, Object.keys(row.state ?? row.key)) : null;
    const agrees = agreeOn(Object.keys(row.state ?? {}), row.state, observed_value);
    return { name: rowName(row), expected: row.state, observed_value, agrees };
  });
  if (pairs.length > MOST_NAMED) pairs.sort((a, b) => Number(a.agrees) - Number(b.agrees));
  const rest = pairs.slice(MOST_NAMED);
  const sideOf = (side: keyof Sides): Record<string, unknown> => ({
    ...Object.fromEntries(pairs.slice(0, MOST_NAMED).map((pair) => [pair.name, pair[side]])),
    ...(rest.length > 0 && {
      [`The other ${countRows(rest.length)}`]: {
        hash: sha256Hex(JSON.stringify(rest.map((pair) => pair[side]))),
      },
    }),
  });
  return { expected: sideOf('expected'), observed_value: sideOf('observed_value') };
}
