import type { Policy, PolicyRule, StartingPolicy } from '#generated/api.ts';

export const ALLOW_READS: PolicyRule = {
  id: 'reads',
  when: "form == ''",
  effect: 'allow',
  reason: 'Reading changes nothing.',
};
export const GATE_WRITES: PolicyRule = {
  id: 'writes',
  when: "form != ''",
  effect: 'gate',
  risk: 'medium',
  reason: 'A person decides every write.',
};
const BY_TWO = { effect: 'gate', approvals: 2, risk: 'high' } as const;

const policyOf = (description: string, ...rules: PolicyRule[]): Policy => ({
  schema_version: 1,
  name: 'default',
  description,
  rules: [ALLOW_READS, ...rules],
});

/** What an installer may choose alone. Each sends every write to a person. */
export const STARTING_POLICIES: Record<StartingPolicy, Policy> = {
  two_for_risky: policyOf(
    'Every write needs one approver. Deletes and more than 100 rows need two.',
    {
      id: 'deletes',
      when: "form != '' && 'delete' in operations",
      ...BY_TWO,
      reason: 'Deleting needs two people.',
    },
    {
      id: 'large-writes',
      when: "form != '' && rows > 100",
      ...BY_TWO,
      reason: 'More than 100 rows need two people.',
    },
    GATE_WRITES,
  ),
  one: policyOf('Every write needs one approver.', GATE_WRITES),
  two: policyOf('Every write needs two approvers.', {
    ...GATE_WRITES,
    approvals: 2,
    reason: 'Two people decide every write.',
  }),
};
