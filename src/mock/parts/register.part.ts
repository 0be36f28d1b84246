import { EVERY_CONNECTOR } from '#core/access/register-rules.ts';
import type { NewRegisterEntry } from '#generated/api.ts';
import { CAST } from '../organisation.ts';
import type { Part } from '../story.ts';

const SCRIPT = 'Mock script, no model';

const AGENTS = {
  'support-agent': {
    purpose: 'Finds the cause of a customer’s problem, and corrects policy data through gated writes.',
    owner_id: 'engineer',
    provider: SCRIPT,
    data_classes: ['internal', 'personal', 'financial'],
    connectors: ['policy-db', 'letters'],
  },
  'config-agent': {
    purpose: 'Changes products, covers and letter templates to a written specification.',
    owner_id: 'lead',
    provider: SCRIPT,
    data_classes: ['internal', 'financial'],
    connectors: ['policy-db', 'letters'],
  },
  'dev-agent': {
    purpose: 'Reproduces defects, writes the fix and its tests, and asks before anything is deployed.',
    owner_id: 'lead',
    provider: SCRIPT,
    data_classes: ['internal', 'source_code'],
    connectors: ['policy-db', 'letters'],
  },
  agent: {
    purpose: 'Free for your own code, to try the agent API against mock data.',
    owner_id: 'admin',
    provider: 'Your own code',
    data_classes: ['internal'],
    connectors: [EVERY_CONNECTOR],
  },
} satisfies Partial<Record<keyof typeof CAST, Omit<NewRegisterEntry, 'kind' | 'name'>>>;

export const part: Part = {
  async setUp(people) {
    for (const id of Object.keys(AGENTS) as (keyof typeof AGENTS)[]) {
      await people
        .as('admin')
        .POST('/control/register', { body: { kind: 'agent', id, name: CAST[id].name, ...AGENTS[id] } });
    }
  },
};
