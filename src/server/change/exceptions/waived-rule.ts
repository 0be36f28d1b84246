import { hashJson } from '#core/json/hash.ts';
import { isWaivable } from '#core/writes/policy.ts';
import type { ExceptionTerms, Policy, WaivedRule } from '#generated/api.ts';

/** The rule of this `policy/rule` name, if it is one that an exception can waive. */
export function waivableRule(policies: readonly Policy[], name: string): WaivedRule | undefined {
  const rule = policies.flatMap((policy) =>
    policy.rules.filter(({ id }) => `${policy.name}/${id}` === name),
  )[0];
  if (!rule || !isWaivable(rule)) return undefined;
  return { when: rule.when, effect: rule.effect, reason: rule.reason, approvals: rule.approvals ?? 1 };
}

/** An approver waived the rule that they read. A later one of the same name may guard something else. */
export function ruleHasChanged(policies: readonly Policy[], { rule, waives }: ExceptionTerms): boolean {
  return hashJson(waivableRule(policies, rule) ?? null) !== hashJson(waives);
}
