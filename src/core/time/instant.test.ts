import fc from 'fast-check';
import { expect, it } from 'vitest';
import { compareInstants, instantToDate, parseInstant } from './instant.ts';

it.each([
  '2025-02-29T00:00:00Z',
  '2025-13-01T00:00:00Z',
  '2025-01-00T00:00:00Z',
  '2025-01-01T24:00:00Z',
  '2025-01-01T10:00:60Z',
  '2025-01-01T10:00:00',
  '2025-01-01 10:00:00Z',
  '2025-01-01T10:00:00+25:00',
  '2025-01-01T10:00:00Z\n',
])('refuses %j', (text) => expect(parseInstant(text)).toBeUndefined());

it('orders instants to the nanosecond, across zones and a leap second', () => {
  const ascending = [
    '2016-12-31T23:59:59.000000001Z',
    '2017-01-01T00:59:59.000000002+01:00',
    '2016-12-31t23:59:59.999999999999999z',
    '2016-12-31T18:59:60-05:00',
    '2016-12-31T23:59:60.5Z',
    '2017-01-01T00:00:00Z',
  ].map(parseInstant);
  const steps = ascending.slice(1).map((later, index) => Math.sign(compareInstants(later, ascending[index])));
  expect(steps).toEqual([1, 1, 1, 1, 1]);
});

it('agrees with Date on whatever Date can hold', () => {
  const dates = fc.date({ min: new Date('0001-01-01'), max: new Date('9999-12-31'), noInvalidDate: true });
  fc.assert(
    fc.property(dates, (date) => {
      expect(instantToDate(parseInstant(date.toISOString()))).toEqual(date);
    }),
  );
});
