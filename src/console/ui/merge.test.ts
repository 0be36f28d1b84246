import { expect, it } from 'vitest';
import { isClash, mergeTexts, textOfMerge } from './merge.ts';

const lines = (letters) => [...letters].join('\n');
const shown = (merge) => textOfMerge(merge, ({ mine, theirs }) => ['<', ...mine, '|', ...theirs, '>']);

it.each([
  ['edits far apart', 'Abcde', 'abcdE', 'AbcdE'],
  ['edits of neighbouring lines', 'aBcde', 'abCde', 'aBCde'],
  ['edits with one line between', 'aBcde', 'abcDDe', 'aBcDDe'],
  ['an insertion under one of theirs', 'abcdXe', 'YZabcde', 'YZabcdXe'],
  ['the same edit', 'abCde', 'abCde', 'abCde'],
  ['two edits of one line, and keeps their other edit', 'aXcde', 'aYcdE', 'a<X|Y>cdE'],
  ['an edit of a line that they deleted', 'abXde', 'abde', 'ab<X|>de'],
])('merges %s', (_name, mine, theirs, merged) => {
  expect(shown(mergeTexts({ base: lines('abcde'), mine: lines(mine), theirs: lines(theirs) }))).toBe(
    lines(merged),
  );
});

it('keeps an edit in its own section when another section is just like it', () => {
  const steps = (wait) => `\nDrain the queue.\nWait ${wait} minutes.\nRestart.\n\n`;
  const text = (intro, wait) => `${intro}## Staging\n${steps(5)}## Production\n${steps(wait)}`;
  const intro = 'Read this first.\n'.repeat(6);
  const merge = mergeTexts({ base: text('', 5), mine: text('', 30), theirs: text(intro, 5) });
  expect([merge.some(isClash), textOfMerge(merge)]).toEqual([false, text(intro, 30)]);
});
