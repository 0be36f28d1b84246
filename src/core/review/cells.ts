import { excerpt } from '../text/words.ts';
import { DAY_MS } from '../time/instant.ts';

/** A stored value. Databases give every one as text. */
export type Cell = string | null;

export const YEAR_MS = 365.25 * DAY_MS;

const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[+-]?\d+)?$/i;
const TIME = /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d:\d\d(?::\d\d)?)[\d.:+Z-]*)?$/;
const EMAIL = /^[^\s@]+@[^\s@]+$/;

/** Digits that start with a zero are a code, such as a telephone number, and no amount. */
export function numberIn(cell: Cell): number | undefined {
  const number = cell !== null && NUMBER.test(cell) ? Number(cell) : NaN;
  return Number.isFinite(number) ? number : undefined;
}

/** The zone is left out, so that a week later is seven days later across a change of the clocks too. */
export function timeIn(cell: Cell): number | undefined {
  const [, day, clock = '00:00'] = TIME.exec(cell ?? '') ?? [];
  const time = day ? Date.parse(`${day}T${clock}Z`) : NaN;
  return Number.isNaN(time) ? undefined : time;
}

export function jsonIn(cell: Cell): object | undefined {
  if (!cell || !/^\s*[{[]/.test(cell)) return undefined;
  try {
    const value = JSON.parse(cell) as object;
    // Nesting too deep to be written out again throws here, and not in the middle of a review.
    if (cell.length > 2000) JSON.stringify(value);
    return value;
  } catch {
    return undefined;
  }
}

export type CellKind = 'a number' | 'a date' | 'JSON' | 'an e-mail address' | 'text';

export function kindOf(cell: string): CellKind {
  if (numberIn(cell) !== undefined) return 'a number';
  if (timeIn(cell) !== undefined) return 'a date';
  if (jsonIn(cell)) return 'JSON';
  return EMAIL.test(cell.trim()) ? 'an e-mail address' : 'text';
}

/** A value inside a sentence. */
export function quoted(cell: Cell): string {
  if (cell === null || cell === '') return cell === null ? 'null' : 'empty text';
  if (numberIn(cell) !== undefined || timeIn(cell) !== undefined) return cell;
  return `“${cell.length > 60 ? excerpt(cell.slice(0, 200), 60) : cell}”`;
}

export const figure = (number: number): string =>
  number.toLocaleString('en-GB', { maximumSignificantDigits: 12 });

/** A size and hash that stand for a large value. */
export function digestIn(cell: Cell): { hash: string; bytes: number } | undefined {
  const [, hash, bytes] = /^sha256:([\da-f]+) \((\d+) bytes\)$/.exec(cell ?? '') ?? [];
  return hash ? { hash, bytes: Number(bytes) } : undefined;
}

/** Each place in a JSON object that holds no further keys, by its dotted path. A list is one value. */
export function jsonLeaves(
  value: unknown,
  path = '',
  leaves = new Map<string, string>(),
): Map<string, string> {
  const entries = typeof value === 'object' && value && !Array.isArray(value) ? Object.entries(value) : [];
  if (entries.length === 0 || path.length > 200) return leaves.set(path, JSON.stringify(value));
  for (const [key, inner] of entries) jsonLeaves(inner, path ? `${path}.${key}` : key, leaves);
  return leaves;
}
