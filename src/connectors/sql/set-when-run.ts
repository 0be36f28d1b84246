import { DAY_MS } from '#core/time/instant.ts';
import { holdsTimeOrId } from '#core/writes/drift.ts';
import { columnsWritten, type Effect, type EffectRow } from '#core/writes/effect.ts';
import { groupBy, rowId } from '#core/writes/rows.ts';
import { Refused } from '../result.ts';
import type { Column, Table } from './catalog.ts';
import { assignedIn } from './causes.ts';
import type { Session } from './session.ts';

const CLOCK_DEFAULT = /\b(now|current_(date|time|timestamp)|localtime(stamp)?|\w+_timestamp|unixepoch)\b/i;
const JUST_NOW_MS = 5000;

/** Seconds or milliseconds since 1970. */
const isEpochNear = (value: string, withinMs: number): boolean =>
  /^\d{10}(\d{3})?(\.\d+)?$/.test(value) &&
  [1, 1000].some((unit) => Math.abs(Number(value) * unit - Date.now()) < withinMs);

/** Today in some time zone. */
const namesToday = (value: string): boolean =>
  [-DAY_MS / 2, 0, DAY_MS * 0.6].some((shift) =>
    value.includes(new Date(Date.now() + shift).toISOString().slice(0, 10)),
  );

const isJustNow = (value: string): boolean =>
  isEpochNear(value, JUST_NOW_MS) ||
  (/^\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d/.test(value) &&
    Math.abs(Date.parse(`${value.slice(0, 19).replace(' ', 'T')}Z`) - Date.now()) < JUST_NOW_MS);

/** Whether a second dry run could show anything that the first did not. */
export function mayVary({ intents, transaction: { catalog } }: Session, { tables }: Effect): boolean {
  return (
    intents.some((intent) => intent.mayVary) ||
    tables.some(({ table, counts }) => {
      const found = catalog.get(table);
      return (
        (found && catalog.triggersOn(found).length > 0) || counts.some(({ action }) => action === 'insert')
      );
    })
  );
}

/** Says of a value in one table whether the second dry run gave another. */
function differenceFinder(again: readonly EffectRow[]): (row: EffectRow, column: string) => boolean {
  const twins = new Map(again.map((row) => [rowId(row), row.after]));
  const added = again.filter(({ before }) => !before);
  const values = new Map<string, Set<unknown>>();
  let last: [EffectRow?, EffectRow['after']?] = [];
  return (row, column) => {
    if (last[0] !== row) last = [row, Object.keys(row.key).length > 0 ? twins.get(rowId(row)) : null];
    const value = row.after?.[column];
    if (last[1]) return last[1][column] !== value;
    const seen = values.get(column) ?? new Set(added.map(({ after }) => after?.[column]));
    values.set(column, seen);
    return !row.before && !seen.has(value);
  };
}

/**
 * Marks the values that a write gets only when it runs. Two dry runs on the same data show most of them. A clock
 * that counts seconds or days, and SQLite's row numbers, come out the same in both, and are known by their source.
 */
export function markSetWhenRun(session: Session, first: Effect, second: Effect): Effect {
  const { catalog } = session.transaction;
  const againByTable = groupBy(second.rows, ({ table }) => table);
  const parts = [...groupBy(first.rows, ({ table }) => table)].map(([name, rows]) => {
    const table = catalog.get(name) as Table;
    return {
      table,
      rows,
      assigned: assignedIn(session, table),
      differs: differenceFinder(againByTable.get(name) ?? []),
    };
  });
  const hasTriggers = parts.some(({ table }) => catalog.triggersOn(table).length > 0);
  const isChancy = session.intents.some((intent) => intent.mayVary);
  const isLink = ({ foreignKeys }: Table, column: string): boolean =>
    foreignKeys.some(({ columns }) => columns.includes(column));

  const isNumbered = (
    { table, assigned }: (typeof parts)[number],
    row: EffectRow,
    { name, numbered }: Column,
  ): boolean =>
    numbered && !row.before && !isLink(table, name) && !(row.cause === 'step' && assigned.has(name));
  /** The numbers that SQLite gave twice, by table. Whatever repeats one refers to that new row. */
  const repeated = new Map(
    parts.map((part) => {
      const numbered = part.table.columns.filter((column) => column.numbered);
      const numbersOf = (row: EffectRow): string[] =>
        numbered.flatMap((column) =>
          isNumbered(part, row, column) && !part.differs(row, column.name)
            ? (row.after?.[column.name] ?? [])
            : [],
        );
      return [part.table.name, new Set(part.rows.flatMap(numbersOf))];
    }),
  );
  const anyRepeated = new Set([...repeated.values()].flatMap((numbers) => [...numbers]));

  function isSetWhenRun(
    part: (typeof parts)[number],
    row: EffectRow,
    column: Column,
    isWritten: boolean,
  ): boolean {
    const { table, assigned, differs } = part;
    const { name } = column;
    const value = row.after?.[name] ?? '';
    const given = row.cause === 'step' ? assigned.get(name) : undefined;
    const isTime = holdsTimeOrId(value) || isEpochNear(value, 3650 * DAY_MS);
    if (differs(row, name)) {
      if (!given || !isChancy || isTime || column.numbered || isLink(table, name)) return true;
      throw new Refused(
        'not_allowed',
        `${table.name}.${name} gets another value each time that this runs, so nobody could approve it. Only times and random ids may. Send the value itself.`,
      );
    }
    if (isNumbered(part, row, column)) return true;
    if (
      isWritten &&
      table.foreignKeys.some((link) => link.columns.includes(name) && repeated.get(link.table)?.has(value))
    )
      return true;
    if (given?.fromClock) return isTime;
    if (!given && !row.before && CLOCK_DEFAULT.test(column.default ?? '')) return isTime;
    if (!hasTriggers) return false;
    // A revert gives every value, and a trigger may still put the time in its place.
    if (given) return session.restores !== undefined && isJustNow(value);
    if (!isWritten) return isJustNow(value);
    const repeatsNumber =
      value !== column.default &&
      !isLink(table, name) &&
      value.split(/[^\d.]+/).some((digits) => anyRepeated.has(digits));
    return namesToday(value) || isJustNow(value) || repeatsNumber;
  }

  const rows = parts.flatMap((part) =>
    part.rows.map((row) => {
      const written = new Set(columnsWritten(row));
      const set_when_run = part.table.columns
        .filter(
          (column) =>
            row.after &&
            column.name in row.after &&
            isSetWhenRun(part, row, column, written.has(column.name)),
        )
        .map(({ name }) => name);
      return set_when_run.length > 0 ? { ...row, set_when_run } : row;
    }),
  );
  return { ...first, rows };
}
