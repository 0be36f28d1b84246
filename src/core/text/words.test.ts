import fc from 'fast-check';
import { expect, it } from 'vitest';
import { excerpt } from './words.ts';

it.each(['👩‍👩‍👧', '🇬🇧', '👍🏽', '1️⃣', 'e\u0301', 'कि'])('shortens a text between whole %s', (sign) => {
  for (let length = 2; length < 20; length++)
    expect(excerpt(sign.repeat(20), length).replaceAll(sign, '')).toBe('…');
});

it('never gives more code points than a schema’s limit allows, and leaves a short line alone', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), fc.integer({ min: 1, max: 12 }), (text, length) => {
      const short = excerpt(text, length);
      expect([...short].length).toBeLessThanOrEqual(length);
      expect(excerpt(short, length)).toBe(short);
    }),
  );
});
