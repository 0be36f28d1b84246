import { expect, it } from 'vitest';
import { mergeContent } from './merge.ts';

const entry = (letters, more = {}) => ({
  domain: 'ops',
  title: 'T',
  body: `${[...letters].join('\n')}\n`,
  source_cases: [],
  ...more,
});

it.each([
  ['edits far apart', 'Abcde', 'abcdE', 'AbcdE', true],
  ['an insertion under one of theirs', 'abcdXe', 'YZabcde', 'YZabcdXe', true],
  ['the same edit', 'abCde', 'abCde', 'abCde', true],
  ['two edits of one line', 'abXde', 'abYde', 'abXde', false],
  ['an edit of a line that they deleted', 'abXde', 'abde', 'abXde', false],
])('merges %s', (_name, mine, theirs, merged, isClean) => {
  expect(mergeContent(entry('abcde'), entry(mine), entry(theirs))).toEqual({
    content: entry(merged),
    isClean,
  });
});

it('keeps each side’s changes to the title and the sources', () => {
  const base = entry('a', { source_cases: ['1', '2'] });
  const [mine, theirs] = [
    entry('a', { source_cases: ['2', '3'] }),
    entry('a', { title: 'U', source_cases: ['1', '2', '4'] }),
  ];
  expect(mergeContent(base, mine, theirs).content).toEqual(
    entry('a', { title: 'U', source_cases: ['2', '4', '3'] }),
  );
});

it('does not join two texts that were written apart', () => {
  expect(mergeContent(null, entry('a'), entry('b'))).toEqual({ content: entry('a'), isClean: false });
});
