import type { Policy, Violation } from '#generated/api.ts';
import { conditionFault } from '../writes/policy.ts';

export function check({ rules }: Policy): Violation[] {
  const found: Violation[] = [];
  for (const [index, { id, when, effect, approvals }] of rules.entries()) {
    const report = (field: string, rule: string, message: string): number =>
      found.push({ pointer: `/rules/${index}/${field}`, rule, message });
    const fault = conditionFault(when);
    if (fault) report('when', 'condition', fault);
    if (rules.findIndex((rule) => rule.id === id) < index)
      report('id', 'unique_rule', 'names an earlier rule too');
    if (approvals !== undefined && effect !== 'gate')
      report('approvals', 'approvals_need_gate', 'applies only to a gate');
  }
  return found;
}
