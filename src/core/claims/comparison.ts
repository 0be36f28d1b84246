import { canonicalJson } from '../json/hash.ts';
import { isObject } from '../json/json.ts';

/** One value of a check. A side that is undefined has no such value. */
export interface ComparedValue {
  path: string[];
  expected: unknown;
  observed: unknown;
  agrees: boolean;
}

type Row = Record<string, unknown>;

const same = (a: unknown, b: unknown): boolean =>
  a === undefined || b === undefined ? a === b : canonicalJson(a) === canonicalJson(b);
const isRows = (value: unknown): value is Row[] => Array.isArray(value) && value.every(isObject);
const sharedColumns = (a: Row, b: Row): string[] =>
  Object.keys(a).filter((column) => same(a[column], b[column]));

/** Rows have no order, so each expected row meets its twin or, failing that, the spare row most like it. */
function pairRows(expected: Row[], observed: Row[]): [Row | undefined, Row | undefined][] {
  const spare = [...observed];
  const take = (index: number): Row | undefined => (index < 0 ? undefined : spare.splice(index, 1)[0]);
  const twins = expected.map((row) => take(spare.findIndex((other) => same(row, other))));
  const pairs = expected.map((row, index): [Row, Row | undefined] => {
    const likeness = spare.map((other) => sharedColumns(row, other).length);
    return [row, twins[index] ?? take(likeness.indexOf(Math.max(...likeness)))];
  });
  return [...pairs, ...spare.map((row): [undefined, Row] => [undefined, row])];
}

function compareRows(expected: Row[], observed: Row[], path: string[]): ComparedValue[] {
  return pairRows(expected, observed).flatMap(([wanted, found], index) => {
    const [first = '', ...rest] = Object.keys(wanted ?? {});
    // A first column on which both sides agree says which row this is.
    if (
      !wanted ||
      !found ||
      rest.length === 0 ||
      typeof wanted[first] !== 'string' ||
      wanted[first] !== found[first]
    ) {
      return compareValues(wanted, found, [...path, `Row ${index + 1}`]);
    }
    const { [first]: name, ...others } = wanted;
    const { [first]: _name, ...othersFound } = found;
    const label = /^\d+$/.test(String(name)) ? `${first} ${String(name)}` : String(name);
    return compareValues(others, othersFound, [...path, label]);
  });
}

/** Sets what was expected beside what was observed, value by value. */
export function compareValues(expected: unknown, observed: unknown, path: string[] = []): ComparedValue[] {
  const parts =
    isRows(expected) && isRows(observed)
      ? compareRows(expected, observed, path)
      : isObject(expected) && isObject(observed)
        ? Object.keys({ ...expected, ...observed }).flatMap((key) => {
            const [a, b] = [expected, observed].map((side) =>
              Object.hasOwn(side, key) ? side[key] : undefined,
            );
            return compareValues(a, b, [...path, key]);
          })
        : [];
  return parts.length > 0 ? parts : [{ path, expected, observed, agrees: same(expected, observed) }];
}
