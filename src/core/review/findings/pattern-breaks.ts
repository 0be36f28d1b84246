import { countOf } from '#core/text/words.ts';
import { DAY_MS } from '#core/time/instant.ts';
import { groupBy } from '#core/writes/rows.ts';
import { kindOf, numberIn, quoted, timeIn, type Cell } from '../cells.ts';
import { isIdentifier, isScope } from '../column-names.ts';
import { warning, type Finding } from '../finding.ts';
import {
  afterOf,
  beforeOf,
  isWritten,
  mostExceptions,
  nearlyAll,
  type Group,
  type NumberedRow,
} from '../groups.ts';
import type { ColumnChange } from '../patterns.ts';

/** Among fewer rows, one that differs in any old column is too often chance. */
const MANY_ROWS = 100;

const otherRows = ({ rows }: Group, odd: readonly NumberedRow[]): string =>
  `the other ${(rows.length - odd.length).toLocaleString('en-GB')}`;

function brokenRule(group: Group, { column, rules, rest }: ColumnChange): Finding[] {
  if (rules.size === 0 || rest.length > mostExceptions(group.rows.length)) return [];
  const usual = [...rules.keys()].map(({ text }) => text).join(' or ');
  return warning(
    'pattern',
    column,
    rest,
    (count) => `${column} breaks the pattern in ${count}. In ${otherRows(group, rest)}: ${column} ${usual}`,
  );
}

function extraColumn(group: Group, { column }: ColumnChange, changes: readonly ColumnChange[]): Finding[] {
  const changed = group.rows.filter((row) => isWritten(row, column));
  const limit = mostExceptions(group.rows.length);
  // When each row is corrected in a column of its own, there is no pattern to break.
  const hasPattern = (): boolean =>
    changes.some(
      (other) => group.rows.filter((row) => isWritten(row, other.column)).length >= group.rows.length - limit,
    );
  if (changed.length > limit || !hasPattern()) return [];
  return warning(
    'pattern',
    column,
    changed,
    (count) => `${column} also changes in ${count}, and not in ${otherRows(group, changed)}`,
  );
}

/** Among changes that follow no rule: the few that go the other way, much further, or to nothing. */
function oddChange(group: Group, { column, rules }: ColumnChange): Finding[] {
  const rows = group.rows.filter((row) => isWritten(row, column));
  if (rules.size > 0 || rows.length < 4) return [];
  const filled = nearlyAll(rows, (row) => afterOf(row, column) !== null);
  const ratioOf = (row: NumberedRow): number =>
    (numberIn(afterOf(row, column)) ?? NaN) / (numberIn(beforeOf(row, column)) ?? NaN);
  const missed = nearlyAll(group.rows, (row) => afterOf(row, column) !== null);
  const empty = filled?.value && missed?.value ? missed.others : [];
  const amounts =
    isIdentifier(column) || rows.length < 10
      ? []
      : rows.filter((row) => ratioOf(row) > 0 && Math.abs(Number(beforeOf(row, column))) >= 20);
  const rises = amounts.length >= 10 ? nearlyAll(amounts, (row) => ratioOf(row) > 1) : undefined;
  const far = farAbove(
    amounts,
    (row) => Math.abs(Math.log(ratioOf(row))),
    (size, next) => size > Math.LN2 && size > 3 * next,
  );
  return [
    ...warning(
      'pattern',
      column,
      empty,
      (count) => `${column} is left empty in ${count}, and filled in ${otherRows(group, empty)}`,
    ),
    ...warning('pattern', column, far, (count) => `${column} changes far more in ${count} than in any other`),
    ...warning(
      'pattern',
      column,
      rises?.others ?? [],
      (count) =>
        `${column} ${rises?.value ? 'falls' : 'rises'} in ${count}, and ${rises?.value ? 'rises' : 'falls'} in the others`,
    ),
  ];
}

/** The few rows at the top that a gap parts from all the others. */
function farAbove(
  rows: readonly NumberedRow[],
  sizeOf: (row: NumberedRow) => number | undefined,
  isGap: (size: number, next: number, least: number) => boolean,
): NumberedRow[] {
  const sizes = Float64Array.from(rows.map(sizeOf).filter((size) => size !== undefined))
    .sort()
    .reverse();
  const least = sizes.at(-1) ?? 0;
  const last = sizes
    .slice(0, mostExceptions(sizes.length))
    .findLast((size, at) => isGap(size, sizes[at + 1] ?? size, least));
  return last === undefined ? [] : rows.filter((row) => (sizeOf(row) ?? -Infinity) >= last);
}

type Side = (row: NumberedRow, column: string) => Cell;

function strangers(group: Group, column: string, cellOf: Side): Finding[] {
  const isTelling = isScope(column) || (group.action === 'insert' && group.rows.length >= MANY_ROWS);
  const common = isTelling ? nearlyAll(group.rows, (row) => cellOf(row, column)) : undefined;
  if (!common || (common.value === null && !isScope(column))) return [];
  return warning('pattern', column, common.others, (count, first) => {
    const isAlike = common.others.every((row) => cellOf(row, column) === cellOf(first, column));
    const verb = group.action === 'update' && isWritten(first, column) ? 'was' : 'is';
    return `${column} ${verb} ${isAlike ? quoted(cellOf(first, column)) : 'different'} in ${count}, and ${quoted(common.value)} in ${otherRows(group, common.others)}`;
  });
}

function outliers(group: Group, column: string, cellOf: Side): Finding[] {
  const { rows } = group;
  const amountOf = (row: NumberedRow): number | undefined =>
    isIdentifier(column) ? undefined : numberIn(cellOf(row, column));
  const sizeOf = (row: NumberedRow): number | undefined => Math.abs(amountOf(row) ?? 0) || undefined;
  const large = farAbove(rows, sizeOf, (size, next) => size >= 8 * next && size >= 20);
  const signs = nearlyAll(rows, (row) => (amountOf(row) ?? 0) < 0);
  // Further from the rest than the rest are from each other, and by months.
  const isApart = (time: number, next: number, least: number): boolean =>
    time - next > Math.max(3 * (next - least), 180 * DAY_MS);
  const distant = [1, -1].flatMap((direction) =>
    farAbove(rows, (row) => direction * (timeIn(cellOf(row, column)) ?? NaN) || undefined, isApart),
  );
  const verb = cellOf === beforeOf && group.action === 'update' ? 'was' : 'is';
  return [
    ...warning(
      'pattern',
      column,
      large,
      (count) => `${column} ${verb} far larger in ${count} than in any other`,
    ),
    ...warning(
      'pattern',
      column,
      signs?.value === false ? signs.others : [],
      (count) => `${column} ${verb} negative in only ${count}`,
    ),
    ...warning(
      'pattern',
      column,
      distant,
      (count) => `${column} ${verb} far from the other dates in ${count}`,
    ),
  ];
}

function oddKind(group: Group, column: string): Finding[] {
  const filled = group.rows.filter((row) => afterOf(row, column));
  const kinds = nearlyAll(filled, (row) => kindOf(afterOf(row, column) ?? ''));
  const linked =
    isScope(column) && group.rows.length >= 10
      ? nearlyAll(group.rows, (row) => afterOf(row, column) !== null)
      : undefined;
  return [
    ...warning(
      'pattern',
      column,
      kinds && kinds.value !== 'text' ? kinds.others : [],
      (count) => `${column} is not ${kinds?.value} in ${count}, as it is in the others`,
    ),
    ...warning(
      'pattern',
      column,
      linked?.value ? linked.others : [],
      (count) => `${column} is empty in only ${count}`,
    ),
  ];
}

function repeats({ table, rows }: Group): Finding[] {
  const columns = table.columns.filter(
    (column) => !table.key.includes(column) && !rows[0]?.set_when_run?.includes(column),
  );
  const buckets = [
    ...groupBy(rows, (row) => JSON.stringify(columns.map((column) => afterOf(row, column)))).values(),
  ];
  const extra = rows.length - buckets.length;
  if (columns.length < 2 || extra > mostExceptions(rows.length)) return [];
  const twins = buckets.filter((bucket) => bucket.length > 1).flat();
  return warning(
    'pattern',
    undefined,
    twins,
    () => `${countOf(twins.length, 'new row')} in ${table.table} are the same but for their key`,
  );
}

/** Rows that do not go with the others of their group. */
export function patternBreaks(group: Group, changes: readonly ColumnChange[]): Finding[] {
  const { table, action, cause, rows } = group;
  if (cause !== 'step' || mostExceptions(rows.length) === 0) return [];
  const columns = table.columns.filter(
    (column) => !table.volatile?.includes(column) && !rows.some((row) => row.set_when_run?.includes(column)),
  );
  // A key of several columns often starts with the tenant or the parent.
  const telling = columns.filter((column) => table.key.length > 1 || !table.key.includes(column));
  const cellOf = action === 'insert' ? afterOf : beforeOf;
  const odd = telling.flatMap((column) => strangers(group, column, cellOf));
  if (action === 'delete') return [...odd, ...telling.flatMap((column) => outliers(group, column, cellOf))];
  if (action === 'insert')
    return [
      ...odd,
      ...telling.flatMap((column) => [...outliers(group, column, cellOf), ...oddKind(group, column)]),
      ...repeats(group),
    ];
  return [
    ...changes.flatMap((change) => {
      const isOverwritten = [...change.rules.keys()].some(({ kind }) => kind === 'set');
      const isDate = rows.some((row) => timeIn(beforeOf(row, change.column)) !== undefined);
      return [
        ...brokenRule(group, change),
        ...extraColumn(group, change, changes),
        ...oddChange(group, change),
        ...(isOverwritten && !isDate ? outliers(group, change.column, beforeOf) : []),
        ...(change.rules.size === 0 && isDate ? outliers(group, change.column, afterOf) : []),
      ];
    }),
    ...odd,
  ];
}
