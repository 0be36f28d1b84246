import { expect, test } from 'vitest';
import { corpus } from './testing/corpus.ts';
import { measure } from './testing/measure.ts';

// The writes of 5,000 rows take most of a minute, so `npm run bench -- findings` has those.
test('at least 95% of planted slips are found, and at most 5% of good writes raise a warning', () => {
  const { writes, missed, falseAlarms } = measure(corpus().filter(({ size }) => size < 5000));
  expect(corpus().length).toBeGreaterThanOrEqual(200);
  expect(missed.length / writes, missed.join('\n')).toBeLessThanOrEqual(0.05);
  expect(falseAlarms.length / writes, falseAlarms.join('\n')).toBeLessThanOrEqual(0.05);
});
