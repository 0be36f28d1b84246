import { expect, test } from 'vitest';
import { audit } from './auditor.ts';
import { checkArguments } from './parameters.ts';
import { premiumArguments, premiumPacket, premiumShape } from './testing/examples.ts';

const packet = premiumPacket();
const withCount = (count) =>
  premiumPacket({ shape: { ...premiumShape, steps: [{ ...premiumShape.steps[0], count }] } });

test.each([
  ['a sound packet', packet, {}, []],
  ['a shape under this gate', packet, { standing: 'under_this_gate' }, []],
  ['a revoked shape', packet, { standing: 'revoked' }, ['shape_in_force']],
  ['the moment of expiry', packet, { now: '2027-06-30T02:00:00+02:00' }, ['shape_in_force']],
  ['another case type', premiumPacket({ case_type: 'release' }), {}, ['shape_in_force']],
  [
    'a shape edited under its hash',
    { ...packet, shape: { ...premiumShape, title: 'Other' } },
    {},
    ['shape_in_force'],
  ],
  ['another table', { ...packet, steps: [{ ...packet.steps[0], table: 'covers' }] }, {}, ['steps_match']],
  ['an added step', { ...packet, steps: [...packet.steps, ...packet.steps] }, {}, ['steps_match']],
  [
    'an added parameter',
    premiumPacket({ parameters: { ...premiumArguments, constructor: 1 } }),
    {},
    ['parameters_bound'],
  ],
  ['a missing parameter', premiumPacket({ parameters: { ids: [1041, 1042] } }), {}, ['parameters_bound']],
  ['a wrong count', premiumPacket({ counts: [3] }), {}, ['counts_match']],
  [
    'fewer rows than counted',
    premiumPacket({ parameters: { ...premiumArguments, ids: [1, 2, 3] }, counts: [3] }),
    {},
    ['counts_match'],
  ],
  ['a count that fails', withCount('1 / 0'), {}, ['counts_match']],
  ['a count that loops', withCount('size(params.ids.map(id, id))'), {}, ['counts_match']],
])('%s', (_name, proposed, context, failed) => {
  const checks = audit(proposed, { now: packet.proposed_at, standing: 'approved', ...context });
  expect(checks).toHaveLength(4);
  expect(checks.filter(({ violations }) => violations.length > 0).map(({ rule }) => rule)).toEqual(failed);
});

test.each([
  [{ type: 'integer' }, [7, '-9223372036854775808'], [1.5, 2 ** 53, '9223372036854775808', '', null, [1]]],
  [{ type: 'decimal' }, ['412.50', '-3'], [412.5, '1e3', '1,000']],
  [{ type: 'date' }, ['2028-02-29'], ['2027-02-29', '01/03/2027']],
  [{ type: 'timestamp' }, ['2027-01-01T00:00:00Z'], ['2027-01-01']],
  [{ type: 'boolean', nullable: true }, [false, null], ['true', 0]],
  [{ type: 'text', list: true }, [[], ['a']], ['a', [1], [null], ['\0']]],
])('a parameter %j', (parameter, good, bad) => {
  const isAccepted = (value) =>
    checkArguments({ steps: [], parameters: { value: parameter } }, { value }).length === 0;
  expect([...good, ...bad].filter(isAccepted)).toEqual(good);
});
