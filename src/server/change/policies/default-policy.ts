import type { Policy } from '#generated/api.ts';

/** In force until a policy of the same name is published. */
export const DEFAULT_POLICY: Policy = {
  schema_version: 1,
  name: 'default',
  description: 'Agents may read, and a person decides every write.',
  rules: [
    { id: 'reads', when: "form == ''", effect: 'allow', reason: 'Reading changes nothing.' },
    {
      id: 'risky-writes',
      when: "form == 'E' || 'delete' in operations || (form != '' && rows > 50)",
      effect: 'gate',
      risk: 'high',
      reason: 'It deletes, touches many rows or cannot be taken back.',
    },
    {
      id: 'writes',
      when: "form != ''",
      effect: 'gate',
      risk: 'medium',
      reason: 'A person decides every write.',
    },
  ],
};
