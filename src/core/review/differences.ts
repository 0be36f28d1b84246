import { diffArrays } from 'diff';
import { canonicalJson } from '../json/hash.ts';
import { isObject } from '../json/json.ts';

/** One place at which two JSON values differ. A side that lacks the place is undefined. */
export interface Difference {
  path: string[];
  before: unknown;
  after: unknown;
}

const NAMING_KEYS = ['id', 'key', 'name', 'column'];
const MOST_EDITS = 2000;

function identityOf(item: unknown): string {
  const key = NAMING_KEYS.find((name) => isObject(item) && item[name] !== undefined);
  return canonicalJson(key && isObject(item) ? { [key]: item[key] } : item);
}

/** Pairs the items of two lists, so that one put in front does not make all the others differ. */
function aligned(before: unknown[], after: unknown[]): [place: number, before: unknown, after: unknown][] {
  const runs = diffArrays(before.map(identityOf), after.map(identityOf), { maxEditLength: MOST_EDITS }) ?? [
    { count: before.length, removed: true, added: false },
    { count: after.length, removed: false, added: true },
  ];
  const pairs: [number, unknown, unknown][] = [];
  let old = 0;
  let current = 0;
  for (const [at, { count, added, removed }] of runs.entries()) {
    // Items that go and come at the same place are taken for the same items, edited.
    const replaced = removed && runs[at + 1]?.added ? Math.min(count, runs[at + 1]?.count ?? 0) : 0;
    const paired = added && runs[at - 1]?.removed ? Math.min(count, runs[at - 1]?.count ?? 0) : 0;
    for (let step = paired; step < count; step++) {
      const hasOld = !added;
      const hasNew = !removed || step < replaced;
      pairs.push([
        hasNew ? current : old,
        hasOld ? before[old++] : undefined,
        hasNew ? after[current++] : undefined,
      ]);
    }
  }
  return pairs;
}

const isFilled = (value: unknown): boolean =>
  typeof value === 'object' && value !== null && Object.keys(value).length > 0;

/** Objects are compared by key, and lists by what their items are. */
export function differencesOf(before: unknown, after: unknown, path: string[] = []): Difference[] {
  const areBoth = (is: (value: unknown) => boolean): boolean =>
    [before, after].every((side) => side === undefined || is(side)) && [before, after].some(isFilled);
  if (areBoth(Array.isArray))
    return aligned((before ?? []) as unknown[], (after ?? []) as unknown[]).flatMap(([place, was, is]) =>
      differencesOf(was, is, [...path, `#${place + 1}`]),
    );
  if (areBoth(isObject)) {
    const was = new Map(Object.entries(before ?? {}));
    const is = new Map(Object.entries(after ?? {}));
    return [...new Set([...is.keys(), ...was.keys()])].flatMap((key) =>
      differencesOf(was.get(key), is.get(key), [...path, key]),
    );
  }
  return JSON.stringify(before) === JSON.stringify(after) ? [] : [{ path, before, after }];
}
