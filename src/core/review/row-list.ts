import { toCsv } from '../text/csv.ts';
import { numberIn, type Cell } from './cells.ts';
import { afterOf, beforeOf, columnsInOrder, type Group, type NumberedRow } from './groups.ts';

export interface RowOrder {
  column: string;
  isDescending: boolean;
}

const cellOf = (row: NumberedRow, column: string): Cell => (row.after ? afterOf : beforeOf)(row, column);
const folded = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
const searchTexts = new WeakMap<NumberedRow, string>();

function searchTextOf(row: NumberedRow): string {
  const cells = [row.write, ...Object.values(row.before ?? {}), ...Object.values(row.after ?? {})];
  const text = searchTexts.get(row) ?? folded(cells.join('\n'));
  searchTexts.set(row, text);
  return text;
}

/** The rows that hold every word, before or after, whatever its case and accents. */
export function searchRows(rows: readonly NumberedRow[], search: string): readonly NumberedRow[] {
  const words = folded(search).split(/\s+/).filter(Boolean);
  return words.length === 0
    ? rows
    : rows.filter((row) => words.every((word) => searchTextOf(row).includes(word)));
}

const collator = new Intl.Collator('en-GB');

/** By the new value: numbers by size, then text, and nulls last either way. */
export function sortRows(rows: readonly NumberedRow[], { column, isDescending }: RowOrder): NumberedRow[] {
  const direction = isDescending ? -1 : 1;
  return rows
    .map((row) => ({ row, text: cellOf(row, column), number: numberIn(cellOf(row, column)) }))
    .sort((a, b) => {
      if (a.text === null || b.text === null) return Number(a.text === null) - Number(b.text === null);
      if (a.number !== undefined && b.number !== undefined) return direction * (a.number - b.number);
      return (
        Number(a.number === undefined) - Number(b.number === undefined) ||
        direction * collator.compare(a.text, b.text)
      );
    })
    .map(({ row }) => row);
}

/** A column that an update changes becomes two: before and after. */
export function rowsCsv(group: Group, rows: readonly NumberedRow[]): string {
  const newValue = (row: NumberedRow, column: string): Cell =>
    row.set_when_run?.includes(column) ? '(set when it runs)' : cellOf(row, column);
  const fields = columnsInOrder(group).flatMap((column): [string, (row: NumberedRow) => Cell][] =>
    group.action === 'update' && group.written.includes(column)
      ? [
          [`${column} (before)`, (row) => beforeOf(row, column)],
          [`${column} (after)`, (row) => newValue(row, column)],
        ]
      : [[column, (row) => newValue(row, column)]],
  );
  if (rows[0]?.write) fields.unshift(['(write)', ({ write }) => write ?? null]);
  return toCsv([
    fields.map(([heading]) => heading),
    ...rows.map((row) => fields.map(([, read]) => read(row))),
  ]);
}
