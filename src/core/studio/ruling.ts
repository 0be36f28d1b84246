import type { Policy, Ruling } from '#generated/api.ts';
import { evaluatePolicies, type PolicyFacts } from '../writes/policy.ts';

export function rulingOf(policies: readonly Policy[], facts: PolicyFacts): Ruling {
  const { effect, reason, decided_by: rule } = evaluatePolicies(policies, facts);
  const approvals = { allow: 0, deny: 0, hold: 1, gate: rule?.approvals ?? 1 }[effect];
  return { effect, rule: rule ? `${rule.policy}/${rule.id}` : null, reason, approvals };
}

/** The policies that would be in force once this one was published. */
export function withPolicy(inForce: readonly Policy[], policy: Policy): Policy[] {
  return [...inForce.filter(({ name }) => name !== policy.name), policy].sort((a, b) =>
    a.name < b.name ? -1 : 1,
  );
}
