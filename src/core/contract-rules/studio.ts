import type { AgentProfile, Policy, SkillManifest, Violation } from '#generated/api.ts';
import { walkJson } from '../json/json-walk.ts';
import { pointerTo } from '../json/json.ts';
import { conditionFault } from '../writes/policy.ts';
import { expressionFaults } from './shared/expression-rule.ts';
import { Declared, duplicates, fieldOf, unless } from './shared/rule-checks.ts';

export function checkAgentProfile({ skills }: AgentProfile): Violation[] {
  return duplicates(...fieldOf(skills, 'key', '/skills'));
}

const EFFECTS = new Map([
  ['read', 'read'],
  ['verify', 'read'],
  ['insert', 'write'],
  ['update', 'write'],
  ['delete', 'write'],
  ['request', 'effect'],
]);

export function checkSkillManifest(skill: SkillManifest): Violation[] {
  const inputs = skill.inputs.map(({ name }) => name);
  const results = skill.operations.map(({ id }) => id);
  const assertions = new Declared('assertion', ...fieldOf(skill.assertions, 'id', '/assertions'));
  return [
    ...duplicates(inputs, (index) => `/inputs/${index}/name`),
    ...duplicates(results, (index) => `/operations/${index}/id`),
    ...assertions.duplicates,
    ...skill.operations.flatMap(({ operation, effect }, index) => {
      const actual = EFFECTS.get(operation) ?? effect;
      const message = `must be "${actual}" for the operation ${operation}`;
      return unless(actual === effect, 'wrong_effect', `/operations/${index}/effect`, message);
    }),
    ...skill.operations.flatMap((operation, index) =>
      [...walkJson(operation.arguments, `/operations/${index}/arguments`)]
        .filter(({ key }) => key === '$cel')
        .flatMap(({ value, pointer }) =>
          typeof value === 'string'
            ? expressionFaults(value, pointer, { inputs, results: results.slice(0, index) }, 'value')
            : [{ pointer, rule: 'invalid_expression', message: 'must be a CEL expression in a string' }],
        ),
    ),
    ...skill.assertions.flatMap(({ expression }, index) =>
      expressionFaults(expression, `/assertions/${index}/expression`, { inputs, results }, 'condition'),
    ),
    ...unless(
      skill.writes !== undefined || skill.operations.every(({ effect }) => effect === 'read'),
      'write_without_teardown',
      '/writes',
      'is required, with a teardown, when an operation is not a read',
    ),
    ...Object.entries(skill.coverage).flatMap(([object, ids]) =>
      assertions.resolve(ids, pointerTo(['coverage', object])),
    ),
  ];
}

export function checkPolicy({ rules }: Policy): Violation[] {
  const found: Violation[] = [];
  for (const [index, { id, when, effect, approvals, passkey, teams }] of rules.entries()) {
    const report = (field: string, rule: string, message: string): number =>
      found.push({ pointer: `/rules/${index}/${field}`, rule, message });
    const fault = conditionFault(when);
    if (fault) report('when', 'condition', fault);
    if (rules.findIndex((rule) => rule.id === id) < index)
      report('id', 'unique_rule', 'names an earlier rule too');
    if (approvals !== undefined && effect !== 'gate')
      report('approvals', 'approvals_need_gate', 'applies only to a gate');
    if (teams && effect !== 'gate') report('teams', 'teams_need_gate', 'applies only to a gate');
    if (passkey && effect !== 'gate') report('passkey', 'passkey_needs_gate', 'applies only to a gate');
  }
  return found;
}
