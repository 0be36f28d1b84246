import { lazily } from '../service/lazily.ts';

// Made at their first use: loading the locale's data would hold up the first screen of every page.
const lists = {
  and: lazily(() => new Intl.ListFormat('en-GB', { type: 'conjunction' })),
  or: lazily(() => new Intl.ListFormat('en-GB', { type: 'disjunction' })),
};

export function listOf(items: readonly string[], joiner: 'and' | 'or'): string {
  return lists[joiner]().format(items);
}

export function countOf(count: number, singular: string, plural = `${singular}s`): string {
  return `${count.toLocaleString('en-GB')} ${count === 1 ? singular : plural}`;
}

/** A code such as `changes_requested`, as people would write it. */
export function spaced(code: string): string {
  return code.replace(/[_-]+/g, ' ');
}

export function labelOf(code: string): string {
  return spaced(code).replace(/^./, (letter) => letter.toUpperCase());
}

/** At most `length` code points from the start of a text, never cut inside an emoji or an accented letter. */
export function startOf(text: string, length: number): string {
  if (text.length <= length) return text;
  const start = [...text.slice(0, 2 * length)].slice(0, length).join('');
  const cutThrough = new Intl.Segmenter().segment(text.slice(0, start.length + 2)).containing(start.length);
  return start.slice(0, cutThrough?.index);
}

/** One line of at most `length` code points. */
export function excerpt(text: string, length: number): string {
  const line = text.replace(/[\s\0]+/g, ' ').trim();
  return startOf(line, length) === line ? line : `${startOf(line, length - 1)}…`;
}
