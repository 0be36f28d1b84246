import { expect, test } from 'vitest';
import capability from '../../../contracts/fixtures/connector-capability.valid.json';
import { decidePermission } from './permission.ts';
import { factsOf } from './facts.ts';
import { premiumPacket } from './testing/examples.ts';

const facts = factsOf(premiumPacket(), { findings: [], module: 'support', agent: 'fixer' });
const rule = (effect, more) => ({ id: effect, when: 'true', effect, reason: 'Because.', ...more });
const rules = (...list) => ({ policies: [{ name: 'data', rules: list }] });
const granted = (more) => ({
  grant: { packet_hash: 'a', source: 'gate', approvals: 1, used: false, ...more },
});
const about = (more) => ({ facts: { ...facts, ...more } });
const decide = (request) =>
  decidePermission({
    facts,
    capability,

    packetHash: 'a',
    ...rules(rule('gate')),
    ...request,
  });

test.each([
  ['a stop, before all else', { stop: 'Incident', capability: undefined }, 'stop deny'],
  ['no connector', { capability: undefined }, 'capability deny'],
  ['no capability row', about({ operations: ['update', 'delete'] }), 'capability deny'],
  ['an undeclared form', about({ form: 'E' }), 'capability deny'],
  ['no matching rule', rules(rule('allow', { when: 'rows > 2' })), 'policy deny'],
  ['a rule on columns', rules(rule('allow', { when: "'premium' in columns && rows == 2" })), 'policy allow'],
  ['a rule on parameters', rules(rule('hold', { when: 'double(params.premium) < 500.0' })), 'policy hold'],
  ['a rule that fails', rules(rule('allow'), rule('hold', { when: 'params.absent == 1' })), 'policy deny'],
  ['hold over allow', rules(rule('allow'), rule('hold')), 'policy hold'],
  ['gate over hold', rules(rule('hold'), rule('gate')), 'policy gate'],
  ['deny over a grant', { ...rules(rule('gate'), rule('deny')), ...granted() }, 'policy deny'],
  ['a waived gate', { waivers: ['data/gate'] }, 'policy allow'],
  [
    'a waived gate beside a hold',
    { ...rules(rule('gate'), rule('hold')), waivers: ['data/gate'] },
    'policy hold',
  ],
  ['a waived deny', { ...rules(rule('deny')), waivers: ['data/deny'] }, 'policy deny'],
  ['an allowed one-off', { ...rules(rule('allow')), ...about({ one_off: true }) }, 'grant gate'],
  ['a grant', granted(), 'grant allow'],
  ['a used grant', granted({ used: true }), 'grant deny'],
  ["another packet's grant", granted({ packet_hash: 'b' }), 'grant deny'],
  ['a release where a gate is now needed', granted({ source: 'batch' }), 'grant deny'],
  [
    'too few approvals',
    { ...rules(rule('gate'), rule('gate', { approvals: 2 })), ...granted() },
    'grant deny',
  ],
  ['a connector out of reach', { outOfScope: 'Not in the register.' }, 'scope deny'],
  ['a table out of scope', { ...about({ tables: ['salaries'] }), ...granted() }, 'scope deny'],
])('%s', (_name, request, expected) => {
  const { stage, effect } = decide(request);
  expect(`${stage} ${effect}`).toBe(expected);
});

test('names the deciding rule, and the stages that ran', () => {
  const { rule: decisive, stages } = decide(rules(rule('allow'), rule('deny')));
  expect(decisive).toMatchObject({ policy: 'data', id: 'deny' });
  expect(stages.map(({ stage }) => stage)).toEqual(['stop', 'capability', 'policy']);
});
