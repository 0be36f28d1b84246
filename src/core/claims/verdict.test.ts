import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { judgeClaim } from './verdict.ts';

const at = (time) => `2026-03-01T${time}Z`;
const NOW = at('12:00:00');
const mutation = (id, time = '10:00:00') => ({
  id,
  kind: 'state_write',
  target: 'policies/17',
  at: at(time),
});
const evidence = (change = {}) => ({
  check_type: 'state_readback',
  target: 'policies/17',
  expected: '410.00',
  observed_value: '410.00',
  at: at('11:00:00'),
  covers: ['m1'],
  verifier: { id: 'read-back', kind: 'independent' },
  ...change,
});
const judge = (claim) => judgeClaim({ mutations: [mutation('m1')], evidence: [evidence()], ...claim }, NOW);
const by = (kind) => ({ verifier: { id: 'agent', kind } });

describe('a piece of evidence', () => {
  it.each([
    ['independent and in time', {}, []],
    ['self-attested', by('self_attested'), ['not_independent']],
    ['without a verifier', by('absent'), ['not_independent']],
    ['expecting nothing', { expected: undefined }, ['no_expectation']],
    ['expecting null', { expected: null }, []],
    ['covering an unknown id too', { covers: ['m1', 'm9'] }, ['unknown_mutation']],
    ['at the instant of the change', { at: '2026-03-01T11:00:00+01:00' }, ['too_early']],
    ['a nanosecond after the change', { at: at('10:00:00.000000001') }, []],
    ['covering none, before one change', { covers: [], at: at('10:15:00') }, ['too_early']],
    ['covering none, after every change', { covers: [] }, []],
    ['at this instant', { at: NOW }, []],
    ['a nanosecond from now', { at: at('12:00:00.000000001') }, ['in_the_future']],
    ['wrong twice', { ...by('absent'), at: at('09:00:00') }, ['not_independent', 'too_early']],
  ])('%s', (_name, change, codes) => {
    const mutations = [mutation('m1'), mutation('m2', '10:30:00')];
    const [assessed] = judge({ mutations, evidence: [evidence(change)] }).evidence;
    expect(assessed.why_not.map(({ code }) => code)).toEqual(codes);
    expect(assessed.counts).toBe(codes.length === 0);
  });

  it.each([
    ['11:00:00', 3600, true],
    ['10:59:59.999999999', 3600, false],
    ['12:00:00', 0, true],
    ['11:59:59', 0, false],
  ])('from %s, with max_age_s %i, counts: %s', (time, max_age_s, counts) => {
    expect(judge({ evidence: [evidence({ at: at(time) })], policy: { max_age_s } }).evidence[0].counts).toBe(
      counts,
    );
  });

  it.each([
    [{ a: 1, b: [2] }, { b: [2], a: 1 }, true],
    [null, null, true],
    [0, -0, true],
    [[1, 2], [2, 1], false],
    [{ a: 1 }, { a: 1, b: null }, false],
    ['410', 410, false],
    [false, null, false],
    [undefined, 1, null],
  ])('expecting %j and observing %j passes: %s', (expected, observed_value, passes) => {
    expect(judge({ evidence: [evidence({ expected, observed_value })] }).evidence[0].passes).toBe(passes);
  });
});

const failing = (change = {}) => evidence({ observed_value: '492.00', ...change });

it.each([
  ['all is covered', {}, 'verified', []],
  [
    'nothing changed, and a check passes',
    { mutations: [], evidence: [evidence({ covers: [] })] },
    'verified',
    [],
  ],
  ['a failure does not count', { evidence: [evidence(), failing(by('self_attested'))] }, 'verified', []],
  ['the claim is empty', { mutations: [], evidence: [] }, 'unverified', ['no evidence']],
  ['a change is uncovered', { mutations: [mutation('m1'), mutation('m2')] }, 'unverified', ['m2']],
  ['the evidence covers none', { evidence: [evidence({ covers: [] })] }, 'unverified', ['m1']],
  [
    'a required type is lacking',
    { policy: { requires: ['test_run', 'test_run'] } },
    'unverified',
    ['requires a test run'],
  ],
  ['a failure is followed by a pass', { evidence: [failing(), evidence({ at: NOW })] }, 'refuted', []],
  ['there is a failure and a gap', { evidence: [failing({ covers: [] })] }, 'refuted', ['m1']],
])('when %s', (_name, claim, state, gaps) => {
  const unmet = gaps.map((gap) => expect.stringContaining(gap));
  expect(judge(claim).verdict).toMatchObject({ state, unmet, decided_at: NOW });
});

describe('for any claim', () => {
  const types = fc.constantFrom('test_run', 'state_readback');
  const pieces = (...kinds) =>
    fc.array(
      fc
        .record({
          check_type: types,
          observed_value: fc.constantFrom('410.00', '410.00', '410.00', '492.00'),
          at: fc.constantFrom('10:00:00', '11:00:00', '11:45:00', '12:00:00', '13:00:00').map(at),
          covers: fc.subarray(['m1', 'm2']),
          verifier: fc.record({ id: fc.string(), kind: fc.constantFrom(...kinds) }),
        })
        .map(evidence),
      { maxLength: 5 },
    );
  const claims = fc.record({
    mutations: fc.subarray([mutation('m1'), mutation('m2', '11:30:00')]),
    evidence: pieces('independent'),
    policy: fc.record(
      { requires: fc.array(types, { maxLength: 1 }), max_age_s: fc.nat(7200) },
      { requiredKeys: [] },
    ),
  });
  const holds = (extra, property) => fc.assert(fc.property(claims, extra, property), { numRuns: 500 });

  it('the samples reach all three verdicts', () => {
    expect(new Set(fc.sample(claims, 500).map((claim) => judge(claim).verdict.state)).size).toBe(3);
  });

  it('evidence that is not independent never changes the verdict', () => {
    holds(pieces('self_attested', 'absent'), (claim, own) => {
      expect(judge({ ...claim, evidence: [...own, ...claim.evidence, ...own] }).verdict).toEqual(
        judge(claim).verdict,
      );
    });
  });

  it('neither the claimed outcome nor an incoming verdict changes anything', () => {
    const verdict = fc.record({ state: fc.constantFrom('verified', 'unverified', 'refuted') });
    holds(fc.record({ claimed_outcome: fc.string(), verdict }), (claim, said) => {
      expect(judge({ ...claim, ...said })).toEqual(judge(claim));
    });
  });

  it('more evidence, before or after, never lifts a refutation', () => {
    holds(pieces('independent'), (claim, more) => {
      fc.pre(judge(claim).verdict.state === 'refuted');
      expect(judge({ ...claim, evidence: [...more, ...claim.evidence, ...more] }).verdict.state).toBe(
        'refuted',
      );
    });
  });
});
