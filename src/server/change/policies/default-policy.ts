import { ALLOW_READS, GATE_WRITES } from '#core/writes/starting-policies.ts';
import type { Policy } from '#generated/api.ts';

/** In force until a policy of the same name is published. */
export const DEFAULT_POLICY: Policy = {
  schema_version: 1,
  name: 'default',
  description: 'Agents may read, and a person decides every write.',
  rules: [
    ALLOW_READS,
    {
      id: 'risky-writes',
      when: "form == 'E' || 'delete' in operations || (form != '' && rows > 50)",
      effect: 'gate',
      risk: 'high',
      reason: 'It deletes, touches many rows or cannot be taken back.',
    },
    GATE_WRITES,
  ],
};
