import { expect, it } from 'vitest';
import { CONTRACT_NAMES } from '#contracts/check.ts';
import { readFixture } from '#contracts/fixtures.ts';
import { runCli } from '../testing/run-cli.ts';

const fixture = (kind) => ({ input: `\ufeff${JSON.stringify(readFixture('ledger-record', kind))}\r\n` });

it('holds every contract to its fixtures, outside the checkout', () => {
  const run = runCli(['contract', 'fixtures']);
  expect(run.stdout).toContain(`${CONTRACT_NAMES.length} of ${CONTRACT_NAMES.length} contracts hold`);
  expect(run.status).toBe(0);
});

it('lists each contract with its status', () => {
  const { stdout } = runCli(['contract', 'list']);
  expect(stdout).toMatch(/^brief +draft +Development brief$/m);
  expect(stdout.trim().split('\n')).toHaveLength(CONTRACT_NAMES.length);
});

it('passes a sound document', () => {
  const run = runCli(['contract', 'check', 'Ledger-Record', '-', '--json'], fixture('valid'));
  expect(JSON.parse(run.stdout)).toEqual({ ok: true, contract: 'ledger-record', violations: [] });
  expect(run.status).toBe(0);
});

it('gives the pointer and the rule of a problem', () => {
  const run = runCli(['contract', 'check', 'ledger-record', '-'], fixture('broken'));
  expect(run).toMatchObject({ status: 1, stdout: expect.stringMatching(/\/record_hash .* \[record_hash]/) });
});

it.each([
  ['ledger', '{}', 'ledger-record'],
  ['brief', '{"title":"a","title":"b"}', 'duplicate key'],
])('check %s of %s exits 2 and names the cause', (name, input, cause) => {
  const run = runCli(['contract', 'check', name, '-'], { input });
  expect(run).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
});
