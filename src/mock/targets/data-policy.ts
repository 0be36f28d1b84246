import type { Policy } from '#generated/api.ts';

/** Harbourline Mutual's own version of the default policy. */
export const DATA_POLICY: Policy = {
  schema_version: 1,
  name: 'default',
  description: "What agents may do to Harbourline Mutual's policy database and letter service.",
  rules: [
    { id: 'reads', when: "form == ''", effect: 'allow', reason: 'Reading changes nothing.' },
    {
      id: 'renewal-dates',
      when: "shape == 'move-renewal'",
      effect: 'allow',
      reason: 'Moving one renewal date is routine.',
    },
    {
      id: 'cover-edits',
      when: "form != '' && 'covers' in tables",
      effect: 'hold',
      reason: 'Edits to covers are reviewed together.',
    },
    {
      id: 'policy-edits',
      when: "form != '' && 'policies' in tables && shape != 'move-renewal'",
      effect: 'gate',
      risk: 'medium',
      reason: 'A policy is a contract with a customer.',
    },
    {
      id: 'contact-edits',
      when: "form != '' && tables.exists(name, name in ['contacts', 'addresses', 'policy_contacts', 'calls'])",
      effect: 'gate',
      risk: 'medium',
      reason: 'Contact details decide who gets our letters.',
    },
    {
      id: 'letters',
      when: "form == 'E' && tool == ''",
      effect: 'gate',
      risk: 'high',
      reason: 'A letter cannot be taken back.',
    },
    {
      id: 'other-systems',
      when: "form != '' && !(connector in ['policy-db', 'letters'])",
      effect: 'gate',
      reason: 'A person decides every write to any other system.',
    },
    {
      id: 'large-writes',
      when: "form != '' && rows > 20",
      effect: 'gate',
      approvals: 2,
      risk: 'high',
      reason: 'A large write needs two people.',
    },
    {
      id: 'keep-policies',
      when: "'delete' in operations && 'policies' in tables && !revert",
      effect: 'deny',
      reason: 'A policy is cancelled, never deleted.',
    },
  ],
};
