import { isObject } from '../json/json.ts';

/** What some people made of a document. A side is null or absent where there was no document. */
export interface Edit {
  by: readonly string[];
  before: unknown;
  after: unknown;
}

const HAS_WORDS = /[\p{L}\p{N}]/u;

/** An item is known by its name or else its content, so that its place in a list does not matter. */
function nameOf(item: unknown): string {
  return JSON.stringify((isObject(item) && (item.id ?? item.key ?? item.name)) || item);
}

/** The smallest parts of a document that someone could have written, as pairs of a place and what is there. */
function partsOf(value: unknown, place = ''): [string, string][] {
  if (value === null || value === undefined) return [];
  if (Array.isArray(value)) return value.flatMap((item) => partsOf(item, `${place}/${nameOf(item)}`));
  if (isObject(value))
    return Object.entries(value).flatMap(([key, inner]) => partsOf(inner, `${place}/${key}`));
  if (typeof value !== 'string' || !value.includes('\n')) return [[place, JSON.stringify(value)]];
  const lines = value.split('\n').filter((line) => HAS_WORDS.test(line));
  return lines.map((line) => [`${place}/${line.trim()}`, '']);
}

function changesOf({ before, after }: Edit): string[] {
  const was = new Map(partsOf(before));
  const is = new Map(partsOf(after));
  return [
    ...[...is].flatMap(([place, part]) => (was.get(place) === part ? [] : `+${place}=${part}`)),
    ...[...was.keys()].flatMap((place) => (is.has(place) ? [] : `-${place}`)),
  ];
}

/**
 * Who has had a hand in a text, and so may not approve it: those who made this edit, and those whose earlier edit
 * made any of the same changes. It goes by content, so it does not matter how their words got here.
 */
export function authorsOf(edit: Edit, earlier: readonly Edit[]): string[] {
  const changes = new Set(changesOf(edit));
  const authors = new Set(edit.by);
  for (const each of earlier) {
    const newcomers = each.by.filter((id) => !authors.has(id));
    if (newcomers.length > 0 && changesOf(each).some((change) => changes.has(change)))
      for (const id of newcomers) authors.add(id);
  }
  return [...authors];
}
