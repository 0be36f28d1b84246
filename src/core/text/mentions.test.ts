import { expect, it } from 'vitest';
import { Mentions } from './mentions.ts';

it.each([
  ['Zoë Quill', 'dear ZOË  QUILL,', true],
  ['Zoë Quill', 'Zoe\u0308 Quill', true],
  ['Zoë Quill', JSON.stringify('to\nZoë\nQuill'), true],
  ['Zoë Quill', 'Zoë Quillon', false],
  ['Ann', 'planned', false],
  ['07700 900123', 'tel:07700-900123', true],
  ['1043', 'HM-10430', false],
  ['a.b@example.com', 'axb@example.com', false],
  ['(x+', 'x', true],
  ['田中', '顧客の田中さん', true],
])('looks for %s in %s', (value, text, isThere) => {
  expect(new Mentions([value]).areIn(text)).toBe(isThere);
});

it('leaves a JSON document readable', () => {
  const text = JSON.stringify({ n: 1043, note: 'Row 1043 of "O\'Neil"\n1043' });
  expect(JSON.parse(new Mentions(['1043', "o'neil"]).eraseFrom(text, true))).toEqual({
    n: 1043,
    note: 'Row [erased] of "[erased]"\n[erased]',
  });
});
