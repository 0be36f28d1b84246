import type { RowDrift, WritePacketRow } from '#generated/api.ts';
import { excerpt } from '../text/words.ts';
import { hasKnownKey, type Effect, type EffectGap, type EffectRow } from './effect.ts';
import { groupBy, pick, rowId, rowName } from './rows.ts';
import { countRows } from './steps.ts';

export interface Departure {
  reason: string;
  drift: RowDrift[];
}

/** A row that is not as it was shown, before the write or after it. */
export type Drift = RowDrift & { side: 'before' | 'after' };

const MOST_NAMED = 5;
const MOST_KEPT = 100;
const QUOTED_CHARACTERS = 200;

const TIME =
  /\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d(?::\d\d)?)?)?|\d\d:\d\d:\d\d(?:\.\d+)?/;
const RANDOM_ID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[\da-f]{16,}/;
const TIME_OR_ID = new RegExp(`${TIME.source}|${RANDOM_ID.source}`, 'i');
const VARYING_PART = new RegExp(`${TIME_OR_ID.source}|\\d+`, 'gi');

export const holdsTimeOrId = (value: string | null | undefined): boolean => TIME_OR_ID.test(value ?? '');

/** A time or a random id that is set when the write runs may be another, but the text around it may not. */
function mayStandFor(shown: string | null | undefined, found: string | null | undefined): boolean {
  return !holdsTimeOrId(shown) || shown?.replace(VARYING_PART, '#') === found?.replace(VARYING_PART, '#');
}

export function differingColumns(expected: WritePacketRow, found: WritePacketRow): string[] {
  const columns = Object.keys(expected);
  if (columns.length !== Object.keys(found).length)
    columns.push(...Object.keys(found).filter((name) => !(name in expected)));
  return columns.filter((column) => expected[column] !== found[column]);
}

function describeRow(drift: Drift): string {
  const { expected, found, side } = drift;
  const name = rowName(drift);
  if (!expected) return `${name} was not among the rows that were shown`;
  if (!found) return side === 'before' ? `${name} is gone or no longer matches` : `${name} would be missing`;
  const show = (value: string | null | undefined): string =>
    value === undefined ? 'absent' : JSON.stringify(value && excerpt(value, QUOTED_CHARACTERS));
  const verb = side === 'before' ? 'is' : 'would be';
  const columns = differingColumns(expected, found).map(
    (column) => `${column} ${verb} ${show(found[column])}, not ${show(expected[column])}`,
  );
  return `${name} ${side === 'before' ? 'has changed' : 'would not be as shown'}: ${columns.join('; ')}`;
}

export function describeDrift(drift: readonly Drift[]): Departure {
  const more = drift.length > MOST_NAMED ? ` And ${drift.length - MOST_NAMED} more.` : '';
  return {
    reason: `${drift.slice(0, MOST_NAMED).map(describeRow).join('. ')}.${more}`,
    drift: drift
      .slice(0, MOST_KEPT)
      .map(({ table, key, expected, found }) => ({ table, key, expected, found })),
  };
}

function driftOf(shown: EffectRow, found: EffectRow, volatile: readonly string[]): Drift | undefined {
  const isFree = (column: string): boolean =>
    (shown.set_when_run?.includes(column) === true || found.set_when_run?.includes(column) === true) &&
    (shown.cause !== 'step' || mayStandFor(shown.after?.[column], found.after?.[column]));
  for (const side of ['before', 'after'] as const) {
    const expected = shown[side];
    const now = found[side];
    const { table, key } = shown;
    if (!expected || !now) {
      if (expected !== now) return { table, key, side, expected, found: now };
      continue;
    }
    const differing = differingColumns(expected, now);
    const bound = differing.filter(
      (column) => !volatile.includes(column) && !(side === 'after' && isFree(column)),
    );
    if (bound.length === 0) continue;
    const excused = differing.filter((column) => !bound.includes(column));
    return { table, key, side, expected, found: { ...now, ...pick(expected, excused) } };
  }
  return undefined;
}

/** Pairs each row that was shown with the one that was found: by key, or, where that is not known yet, by its values. */
function pairRows(
  shown: readonly EffectRow[],
  found: readonly EffectRow[],
): Map<EffectRow, EffectRow | undefined> {
  const spare = new Set(found);
  const pairs = new Map<EffectRow, EffectRow | undefined>();
  const pairBy = (rows: readonly EffectRow[], idOf: (row: EffectRow) => string): void => {
    const waiting = groupBy([...spare].reverse(), idOf);
    for (const row of rows) {
      const twin = waiting.get(idOf(row))?.pop();
      pairs.set(row, twin);
      if (twin) spare.delete(twin);
    }
  };
  pairBy(shown.filter(hasKnownKey), rowId);

  const keyless = shown.filter((row) => !hasKnownKey(row));
  const kinds = [
    ...groupBy(keyless, ({ table, set_when_run }) => JSON.stringify([table, set_when_run])).values(),
  ];
  // The most exact first, so that a looser row cannot take its twin.
  for (const rows of kinds.sort(
    ([a], [b]) => (a?.set_when_run?.length ?? 0) - (b?.set_when_run?.length ?? 0),
  )) {
    const { after, set_when_run = [] } = rows[0] as EffectRow;
    const bound = Object.keys(after ?? {}).filter((column) => !set_when_run.includes(column));
    pairBy(rows, (row) =>
      JSON.stringify([row.table, row.action, bound.map((column) => row.after?.[column])]),
    );
  }
  // What is left is paired in order, to name the column that differs.
  pairBy(
    keyless.filter((row) => !pairs.get(row)),
    ({ table, action }) => JSON.stringify([table, action]),
  );
  return pairs;
}

function departureInUnseen(shown: readonly EffectGap[], found: readonly EffectGap[]): string | undefined {
  const countIn = (gaps: readonly EffectGap[], name: string): number =>
    gaps.reduce((sum, { table, rows }) => sum + (table === name ? (rows ?? Infinity) : 0), 0);
  const table = [...shown, ...found].find(
    ({ table }) => countIn(shown, table) !== countIn(found, table),
  )?.table;
  if (table === undefined) return undefined;
  const [now, then] = [found, shown]
    .map((gaps) => countIn(gaps, table))
    .map((rows) => (rows === Infinity ? 'an unknown number of rows' : countRows(rows)));
  return `Triggers or cascades on ${table} change ${now} unseen, not ${then}.`;
}

/**
 * Holds what a write has just done against what was shown. Gives the rows that differ, how the unseen
 * part differs, and the effect as it was found, with the marks of the one that was shown.
 */
export function compareEffects(
  shown: Effect,
  found: Effect,
): { drift: Drift[]; unseen?: string; effect: Effect } {
  const volatile = new Map(shown.tables.map(({ table, volatile = [] }) => [table, volatile]));
  const pairs = pairRows(shown.rows, found.rows);
  const marks = new Map<EffectRow, EffectRow['set_when_run']>();
  const drift: Drift[] = [];
  for (const [row, twin] of pairs) {
    const { table, key, before, after } = row;
    const differs: Drift | undefined = twin
      ? driftOf(row, twin, volatile.get(table) ?? [])
      : { table, key, side: before ? 'before' : 'after', expected: before ?? after, found: null };
    if (differs) drift.push(differs);
    if (twin) marks.set(twin, row.set_when_run);
  }
  for (const row of found.rows.filter((each) => !marks.has(each)))
    drift.push({
      table: row.table,
      key: row.key,
      side: 'before',
      expected: null,
      found: row.before ?? row.after,
    });

  const rows = found.rows.map((row) => (marks.get(row) ? { ...row, set_when_run: marks.get(row) } : row));
  return { drift, unseen: departureInUnseen(shown.unseen, found.unseen), effect: { ...shown, rows } };
}
