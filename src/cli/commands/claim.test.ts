import { expect, it } from 'vitest';
import { checkContract } from '#contracts/check.ts';
import { readFixture } from '#contracts/fixtures.ts';
import { runCli } from '../testing/run-cli.ts';

const claim = readFixture('completion-claim', 'valid');
const NOW = ['--now', '2026-03-02T10:30:00Z'];
const verify = (change, args) =>
  runCli(['claim', 'verify', '-', ...args], { input: JSON.stringify({ ...claim, ...change }) });
const withEvidence = (change) => ({ evidence: [{ ...claim.evidence[0], ...change }] });

it.each([
  ['no verdict', { verdict: undefined }, 'verified', 0],
  ['a malformed verdict', { verdict: 'refuted' }, 'verified', 0],
  ['no evidence', { evidence: [] }, 'unverified', 1],
  ['another value observed', withEvidence({ observed_value: { premium: '492.00' } }), 'refuted', 1],
])('prints a v0.1 verdict for a claim with %s', (_name, change, state, status) => {
  const run = verify(change, [...NOW, '--json']);
  const verdict = JSON.parse(run.stdout);
  expect([verdict.state, run.status]).toEqual([state, status]);
  expect(checkContract('completion-claim', { ...claim, verdict })).toEqual([]);
});

it("says why evidence does not count, and keeps the claim's text on its line", () => {
  const change = withEvidence({ target: 'x\nverified: yes', verifier: { id: 'me', kind: 'self_attested' } });
  const { stdout } = verify(change, NOW);
  expect(stdout).toContain("does not count. It is the agent's own word.");
  expect(stdout).not.toMatch(/^verified/m);
});

it.each([
  [readFixture('completion-claim', 'broken'), NOW, 'repeats "write-208"'],
  [withEvidence({ at: '2026-03-02 10:15' }), NOW, '/evidence/0/at'],
  [{}, ['--now', '2026-03-02T10:30:00'], '--now'],
])('exits 2 and names the cause (%#)', (change, args, cause) => {
  expect(verify(change, args)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(cause),
  });
});
