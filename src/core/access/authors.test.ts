import { expect, it } from 'vitest';
import { authorsOf } from './authors.ts';

const rule = (id, effect) => ({ id, effect });
const [a, b] = [rule('a', 'hold'), rule('b', 'gate')];
const before = { rules: [a, b], body: 'One.\nTwo.\n' };

it.each([
  ['the same value', { rules: [rule('a', 'allow'), b] }, { rules: [b, rule('a', 'allow')] }, true],
  ['the same removal', { rules: [a] }, { rules: [rule('c', 'deny'), a] }, true],
  ['a line, moved and indented', { body: 'One.\nTwo.\nNew.\n' }, { body: '  New.\nOne.\nTwo.\n' }, true],
  ['another value there', { rules: [rule('a', 'allow'), b] }, { rules: [rule('a', 'deny'), b] }, false],
  ['that value elsewhere', { rules: [rule('a', 'allow'), b] }, { rules: [a, rule('b', 'allow')] }, false],
  ['only punctuation', { body: 'One.\nTwo.\n---\nX\n' }, { body: 'One.\nTwo.\n---\nY\n' }, false],
])('counts the author of an earlier edit that shares %s: %#', (_name, theirs, mine, isAuthor) => {
  const edit = (by, fields) => ({ by: [by], before, after: { ...before, ...fields } });
  expect(authorsOf(edit('me', mine), [edit('them', theirs)])).toEqual(isAuthor ? ['me', 'them'] : ['me']);
});
