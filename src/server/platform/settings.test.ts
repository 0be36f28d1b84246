import { expect, it } from 'vitest';
import { readSettings } from './settings.ts';

it.each([
  ['RATE_LIMIT', undefined, 30_000],
  ['RATE_LIMIT', ' ', 30_000],
  ['RATE_LIMIT', ' 50\r', 50],
  ['WORKER_SECONDS', '0.5', 0.5],
  ['LOG_LEVEL', 'Debug ', 'debug'],
  ['MODEL', '', undefined],
])('reads %s=%j as %j', (name, given, read) => {
  expect(readSettings({ [`COUNTERSIGN_${name}`]: given })[name]).toBe(read);
});

it.each([
  ['RATE_LIMIT', '1,000', 'must be a whole number above 0.'],
  ['DATABASE_READERS', '1', 'must be a whole number above 1.'],
  ['WORKER_THREADS', '-1', 'must be a whole number above 0.'],
  ['SESSION_HOURS', '721', 'must be a number above 0 and at most 720.'],
  ['LOG_LEVEL', 'loud', 'must be one of: trace, debug, info, warn, error, fatal, silent.'],
])('refuses %s=%j', (name, given, why) => {
  expect(() => readSettings({ [`COUNTERSIGN_${name}`]: given })).toThrow(`COUNTERSIGN_${name} ${why}`);
});
