import { listOf } from '#core/text/words.ts';
import { groupBy } from '#core/writes/rows.ts';
import { figure, jsonIn, jsonLeaves, kindOf, numberIn, timeIn, YEAR_MS } from '../cells.ts';
import { holdsTemplates, isIdentifier, isTransient } from '../column-names.ts';
import { warning, type Finding, type ReviewContext } from '../finding.ts';
import { afterOf, beforeOf, isWritten, mostExceptions, type Group, type NumberedRow } from '../groups.ts';
import type { ColumnChange } from '../patterns.ts';

/** A misplaced point on top of a discount of a fifth is still caught. */
const TENFOLD = 7.5;
/** Counts below this double and halve all day. */
const SMALL_COUNT = 20;
const LEFT_BY_A_PROGRAM = /^(?:undefined|null|NaN|Invalid Date)$|\[object Object\]/;
const DECIMAL_COMMA = /^-?\d+,\d\d$/;
const UNFILLED = /\{\{[^{}]{1,80}\}\}|\$\{[^{}]{1,80}\}/;

interface Written {
  group: Group;
  column: string;
  /** The rows in which it is written. */
  rows: NumberedRow[];
  change?: ColumnChange;
}

function sizes({ column, rows, change }: Written): Finding[] {
  if (isIdentifier(column)) return [];
  const pairs = rows.flatMap((row) => {
    const from = numberIn(beforeOf(row, column));
    const to = numberIn(afterOf(row, column));
    return from && to !== undefined ? [{ row, from, to, ratio: Math.abs(to / from) }] : [];
  });
  type Pair = (typeof pairs)[number];
  const isCount = ({ row }: Pair): boolean =>
    !`${beforeOf(row, column)}${afterOf(row, column)}`.includes('.');
  const isSmall = (pair: Pair): boolean => isCount(pair) && Math.abs(pair.to - pair.from) < SMALL_COUNT;
  const distance = ({ ratio }: Pair): number => Math.max(ratio, 1 / ratio);
  // Adding one amount to all, or setting all to one, moves the smallest of them a long way.
  const isExplained = ({ row }: Pair): boolean => (change?.ruleOf.get(row)?.kind ?? 'other') !== 'other';
  const standingOut = (found: Pair[]): NumberedRow[] =>
    (found.length >= pairs.length / 2 ? found : found.filter((pair) => !isExplained(pair))).map(
      ({ row }) => row,
    );
  const tenfold = pairs.filter((pair) => pair.to !== 0 && !isSmall(pair) && distance(pair) >= TENFOLD);
  const scaled = [
    ...groupBy(
      standingOut(tenfold),
      (row) => Math.abs(Number(afterOf(row, column))) > Math.abs(Number(beforeOf(row, column))),
    ),
  ];
  const flipped = standingOut(pairs.filter(({ from, to }) => from * to < 0));
  const zeroed = pairs.filter((pair) => pair.to === 0 && !isSmall(pair)).map(({ row }) => row);
  return [
    ...scaled.flatMap(([isLarger, found]) =>
      warning('value', column, found, (count) => {
        const those = new Set(found);
        const times = tenfold
          .filter(({ row }) => those.has(row))
          .map((pair) => Number(distance(pair).toPrecision(2)));
        const least = times.reduce((a, b) => Math.min(a, b));
        return `${column} becomes ${times.some((each) => each !== least) ? 'at least ' : ''}${figure(least)} times ${isLarger ? 'larger' : 'smaller'} in ${count}`;
      }),
    ),
    ...warning('value', column, flipped, (count) => `${column} changes sign in ${count}`),
    ...warning(
      'value',
      column,
      isTransient(column) ? [] : zeroed,
      (count) => `${column} becomes zero in ${count}`,
    ),
  ];
}

function emptied({ group, column, rows }: Written): Finding[] {
  const found = rows.filter((row) => beforeOf(row, column)?.trim() && !afterOf(row, column)?.trim());
  // A foreign key that is set to null has a finding of its own.
  if (group.cause === 'cascade') return [];
  const isRoutine = isTransient(column) && found.length > mostExceptions(group.rows.length);
  return warning('value', column, isRoutine ? [] : found, (count) => `${column} is emptied in ${count}`);
}

function farDates({ column, rows }: Written, now: number): Finding[] {
  const found = rows.filter((row) => {
    const text = afterOf(row, column);
    const from = timeIn(beforeOf(row, column));
    const to = timeIn(text);
    // The year 9999 is the usual way to say "never".
    if (to === undefined || text?.startsWith('9999') || Math.abs(to - now) < 2 * YEAR_MS) return false;
    if (from !== undefined) return Math.abs(to - from) > 5.1 * YEAR_MS;
    return to === 0 || to - now > 31 * YEAR_MS || now - to > 125 * YEAR_MS;
  });
  return warning('value', column, found, (count) => `${column} is set to a date far away in ${count}`);
}

function lostKeys(before: string, after: string): string[] {
  const old = jsonIn(before);
  const current = jsonIn(after);
  if (!old || !current) return [];
  const kept = new Set(
    [...jsonLeaves(current).keys()].flatMap((path) =>
      path.split('.').map((_, at, keys) => keys.slice(0, at + 1).join('.')),
    ),
  );
  return [...jsonLeaves(old).keys()].filter((path) => path !== '' && !kept.has(path));
}

/** What is wrong with a new value's form, to follow its column's name. */
export function faultOfForm(column: string, before: string, after: string): string | undefined {
  if (LEFT_BY_A_PROGRAM.test(after)) return 'holds what a failing program writes';
  if (UNFILLED.test(after) && !UNFILLED.test(before) && !holdsTemplates(column))
    return 'holds a placeholder that was not filled in';
  if (DECIMAL_COMMA.test(after) && !before.includes(',')) return 'has a comma for a decimal point';
  if (!before.trim() || !after.trim()) return undefined;
  if (
    /^0\d{4,}$/.test(before) &&
    numberIn(after) !== undefined &&
    (after.length < before.length || /e/i.test(after))
  )
    return 'loses its leading zero';
  const kind = kindOf(before);
  if (kind !== 'text' && kindOf(after) !== kind && !isIdentifier(column)) return `is no longer ${kind}`;
  if (
    before.length >= 40 &&
    after.length < before.length / 2 &&
    before.startsWith(after) &&
    before.trim() !== after
  )
    return 'is cut short';
  const lost = kind === 'JSON' ? lostKeys(before, after) : [];
  if (lost.length > 3) return 'loses several JSON keys';
  return lost.length > 0
    ? `loses the JSON ${lost.length > 1 ? 'keys' : 'key'} ${listOf(lost, 'and')}`
    : undefined;
}

function forms({ column, rows }: Written): Finding[] {
  const readable = rows.filter((row) => !row.digested?.includes(column));
  const faults = groupBy(readable, (row) =>
    faultOfForm(column, beforeOf(row, column) ?? '', afterOf(row, column) ?? ''),
  );
  faults.delete(undefined);
  // Rows that each lose keys of their own would otherwise make a finding each.
  const named: [string | undefined, NumberedRow[]][] =
    faults.size > 6 ? [['loses JSON keys or its form', [...faults.values()].flat()]] : [...faults];
  return named.flatMap(([fault, found]) =>
    warning('value', column, found, (count) => `${column} ${fault} in ${count}`),
  );
}

/** New values whose size or kind is not that of the old ones. */
export function valueFindings(
  group: Group,
  changes: readonly ColumnChange[],
  { at }: ReviewContext,
): Finding[] {
  // An audit row only repeats what is found in the row that it records.
  if (group.cause !== 'step' && group.action === 'insert') return [];
  return group.written.flatMap((column) => {
    const rows = group.rows.filter((row) => isWritten(row, column));
    const written = { group, column, rows, change: changes.find((each) => each.column === column) };
    return [...sizes(written), ...emptied(written), ...farDates(written, Date.parse(at)), ...forms(written)];
  });
}
