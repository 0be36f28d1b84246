import { groupBy } from '../writes/rows.ts';
import { figure, numberIn, quoted, timeIn, type Cell } from './cells.ts';
import { isIdentifier, isScope } from './column-names.ts';
import { afterOf, beforeOf, isWritten, writtenColumns, type Group, type NumberedRow } from './groups.ts';
import { rulesFor, type Rule } from './rules.ts';

/** How one column of a group of updates changes. */
export interface ColumnChange {
  column: string;
  rules: Map<Rule, NumberedRow[]>;
  ruleOf: Map<NumberedRow, Rule>;
  /** The rows that follow no rule. */
  rest: readonly NumberedRow[];
}

/** Rows that change alike. Each phrase follows the name of its column: "price", "× 1.1". */
export interface Pattern {
  rows: NumberedRow[];
  changes: { column: string; text: string }[];
  /** What the rows have in common besides. */
  shared: { column: string; text: string }[];
}

const MOST_PATTERNS = 6;

export function columnChanges(group: Group): ColumnChange[] {
  if (group.action !== 'update') return [];
  return group.written.map((column) => {
    const { rules, rest } = rulesFor(group.rows, column);
    const ruleOf = new Map([...rules].flatMap(([rule, rows]) => rows.map((row) => [row, rule] as const)));
    return { column, rules, ruleOf, rest };
  });
}

/** The least and the greatest of some values, if all are numbers or all are dates. */
function rangeOf(cells: readonly Cell[]): string | undefined {
  let [least, most]: ({ cell: string; size: number } | undefined)[] = [];
  for (const cell of cells) {
    if (cell === null) continue;
    const size = numberIn(cell) ?? timeIn(cell);
    if (size === undefined) return undefined;
    if (!least || size < least.size) least = { cell, size };
    if (!most || size > most.size) most = { cell, size };
  }
  return least && most && `from ${least.cell} to ${most.cell}`;
}

function ownValues(rows: readonly NumberedRow[], column: string): string {
  const steps = rows.map(
    (row) => (numberIn(afterOf(row, column)) ?? NaN) - (numberIn(beforeOf(row, column)) ?? NaN),
  );
  if (isIdentifier(column) || steps.some(Number.isNaN)) {
    const range = !isIdentifier(column) && rangeOf(rows.map((row) => afterOf(row, column)));
    return `gets a value of its own in each row${range ? `, ${range}` : ''}`;
  }
  const signed = (step: number): string =>
    `${step < 0 ? '−' : '+'}${figure(Number(Math.abs(step).toPrecision(10)))}`;
  const least = steps.reduce((a, b) => Math.min(a, b));
  const most = steps.reduce((a, b) => Math.max(a, b));
  return least === most ? `changes by ${signed(least)}` : `changes by ${signed(least)} to ${signed(most)}`;
}

function sharedBy(rows: readonly NumberedRow[], { table, action }: Group): Pattern['shared'] {
  const cellOf = action === 'insert' ? afterOf : beforeOf;
  return table.columns.flatMap((column) => {
    if (table.key.includes(column) || (action === 'update' && !isScope(column))) return [];
    if (rows.some((row) => row.set_when_run?.includes(column) || row.digested?.includes(column))) return [];
    const cells = rows.map((row) => cellOf(row, column));
    const [first = null] = cells;
    const verb = rows.some((row) => row.before && isWritten(row, column)) ? 'was' : 'is';
    if (cells.every((cell) => cell === first)) return [{ column, text: `${verb} ${quoted(first)}` }];
    const range = action !== 'update' && !isIdentifier(column) && rangeOf(cells);
    return range ? [{ column, text: range }] : [];
  });
}

/** The ways in which a group's rows change, the most common first. Exceptions belong to none of them. */
export function patternsOf(
  group: Group,
  changes: readonly ColumnChange[],
  exceptions: ReadonlySet<NumberedRow>,
): Pattern[] {
  const signatureOf = (row: NumberedRow): string =>
    changes
      .map(({ column, ruleOf }) => ruleOf.get(row)?.text ?? (isWritten(row, column) ? 'own' : 'kept'))
      .join('\0');
  const regular = group.rows.filter((row) => !exceptions.has(row));
  const buckets = [...groupBy(regular, signatureOf).values()].sort((a, b) => b.length - a.length);
  const patterns = buckets.slice(0, MOST_PATTERNS).map((rows) => ({
    rows,
    shared: sharedBy(rows, group),
    changes: changes.flatMap(({ column, ruleOf }) => {
      if (!rows.some((row) => isWritten(row, column))) return [];
      return [{ column, text: ruleOf.get(rows[0] as NumberedRow)?.text ?? ownValues(rows, column) }];
    }),
  }));
  const rows = buckets.slice(MOST_PATTERNS).flat();
  const mixed = writtenColumns(group.table, rows).map((column) => ({ column, text: 'changes in some' }));
  return rows.length > 0 ? [...patterns, { rows, changes: mixed, shared: [] }] : patterns;
}
