import { describe, expect, it } from 'vitest';
import { closingRule } from './closing.ts';
import { compareValues } from './comparison.ts';
import { checkKey, checkViolations, expectationOf, observationOf } from './named-check.ts';
import { rowId } from '../writes/rows.ts';
import { compareRows, stateAfter } from './read-back.ts';
import { weighClaim } from './weigh.ts';

const at = (hour) => `2027-01-12T${hour}:00:00Z`;
const change = (id, kind, hour, governed = false) => ({ id, kind, target: id, at: at(hour), governed });
const run = (hour, exit_code, fields = {}) => ({
  id: 'EV-1',
  source: 'verifier',
  by: { id: 'ci', name: 'CI', kind: 'verifier' },
  check_type: 'test_run',
  target: 'npm test',
  at: at(hour),
  expected: 0,
  observed_value: exit_code,
  ...fields,
});

describe('weighing', () => {
  const edit = change('edit', 'file_change', 10);
  it.each([
    ['a passing run covers an earlier file change', [edit], run(11, 0), {}, 'verified'],
    ['but not a later one', [change('edit', 'file_change', 12)], run(11, 0), {}, 'unverified'],
    ['nor a governed write', [change('WR-1', 'file_change', 10, true)], run(11, 0), {}, 'unverified'],
    ['nor a deployment', [change('go', 'deployment', 10)], run(11, 0), {}, 'unverified'],
    ['a pass ages', [edit], run(11, 0), { max_age_s: 60 }, 'unverified'],
    ['a failure does not', [edit], run(11, 1), { max_age_s: 60 }, 'refuted'],
    [
      'a later change does not lift a failure',
      [change('edit', 'file_change', 12)],
      run(11, 1),
      {},
      'refuted',
    ],
    ['setting it aside does', [edit], run(11, 1, { set_aside: 'Flaky' }), {}, 'unverified'],
    [
      "the agent's own failure is still only its word",
      [edit],
      run(11, 1, { source: 'claimant' }),
      {},
      'unverified',
    ],
  ])('%s', (_name, mutations, piece, policy, state) => {
    expect(weighClaim(mutations, [piece], policy, at(13)).verdict.state).toBe(state);
  });
});

describe('a named check', () => {
  const rows = {
    connector: 'db',
    table: 't',
    where: [{ column: 'id', is: '>', value: 1 }],
    rows: [{ a: '2' }, { a: '1' }],
  };
  const mutations = [change('WR-1', 'state_write', 10, true), change('edit', 'file_change', 10)];

  it.each([
    [{ ...rows, covers: ['edit'] }, undefined],
    [{ ...rows, covers: ['WR-1'] }, 'cannot_cover'],
    [{ ...rows, covers: ['other'] }, 'cannot_cover'],
    [{ connector: 'web', path: '/health', covers: ['edit'] }, 'cannot_cover'],
    [{ ...rows, path: '/health' }, 'check_form'],
    [{ connector: 'db', table: 't' }, 'check_form'],
    [{ ...rows, rows: [{ a: '1' }, { b: '1' }] }, 'check_form'],
  ])('%j breaks the rule %s', (check, rule) => {
    expect(checkViolations([check], mutations)[0]?.rule).toBe(rule);
  });

  it('ignores the order of rows, and the fields that it does not name', () => {
    expect(observationOf(rows, [{ a: '1' }, { a: '2' }])).toEqual(expectationOf(rows));
    const version = { connector: 'web', path: '/', fields: { version: 2 } };
    expect(observationOf(version, { status: 200, body: { version: 2, uptime: 9 } })).toEqual(
      expectationOf(version),
    );
  });

  it('is another check once it expects something else', () => {
    expect(checkKey({ ...rows, covers: ['edit'] })).toBe(checkKey(rows));
    expect(checkKey({ ...rows, rows: [] })).not.toBe(checkKey(rows));
  });
});

describe('a read-back', () => {
  it.each([
    [{ a: '1' }, [{ b: '2' }], { a: '1' }],
    [{ a: '1' }, [{ a: '2', b: '2' }], { a: '2' }],
    [{ a: '1' }, [null], null],
    [{ a: '1' }, [null, { id: '1', a: '3' }], { a: '3' }],
    [null, [{ id: '1', a: '3' }], { id: '1', a: '3' }],
  ])('of %j, after %j, expects %j', (own, later, expected) => {
    expect(stateAfter(own, later)).toEqual(expected);
  });

  it('sees a deleted row that is back', () => {
    const rows = [
      { table: 't', key: { id: '1' }, state: { a: '1' } },
      { table: 't', key: { id: '2' }, state: null },
    ];
    expect(compareRows(rows, new Map([[rowId(rows[1]), { id: '2', a: '5' }]]))).toEqual({
      expected: { 't (id 1)': { a: '1' }, 't (id 2)': null },
      observed_value: { 't (id 1)': null, 't (id 2)': { id: '2' } },
    });
  });
});

it.each([
  ['verified', ['allowed', 'allowed', 'allowed']],
  ['unverified', ['allowed', 'warned', 'blocked']],
  [undefined, ['allowed', 'warned', 'blocked']],
  ['refuted', ['blocked', 'blocked', 'blocked']],
  ['checking', ['blocked', 'blocked', 'blocked']],
])('closing on a claim that is %s, under record, warn and block, is %j', (state, closings) => {
  expect(
    ['record', 'warn', 'block'].map((on_unverified) => closingRule(state, { on_unverified }).closing),
  ).toEqual(closings);
});

it.each([
  [0, 1, [['', 0, 1]]],
  [{ a: { b: 1, c: 2 } }, { a: { b: 1 } }, [['a/c', 2, undefined]]],
  [
    [
      { id: '1', s: 'x' },
      { id: '2', s: 'x' },
    ],
    [
      { id: '2', s: 'y' },
      { id: '1', s: 'x' },
    ],
    [['id 2/s', 'x', 'y']],
  ],
  [[], [{ id: '1' }], [['Row 1', undefined, { id: '1' }]]],
  [[{ id: '1' }], [], [['Row 1', { id: '1' }, undefined]]],
  [[], [], []],
])('finds where %j and %j differ', (expected, observed, differences) => {
  const differing = compareValues(expected, observed).filter(({ agrees }) => !agrees);
  expect(differing.map((value) => [value.path.join('/'), value.expected, value.observed])).toEqual(
    differences,
  );
});
