import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { putPolicy } from '#server/change/index.ts';
import { SYSTEM } from '#server/platform/context.ts';
import { transact } from '#server/platform/transact.ts';
import type { Part } from '../story.ts';
import { CONTACT_TABLES } from '../targets/contact-tables.ts';
import { DATA_POLICY } from '../targets/data-policy.ts';
import { startLetterService } from '../targets/letter-service.ts';
import { ensurePolicyDatabase } from '../targets/policy-database.ts';

const DATABASE = 'COUNTERSIGN_CONNECTOR_POLICY_DB';
const LETTERS = 'COUNTERSIGN_CONNECTOR_LETTERS';

/** The two real systems that the mock's agents change, with their connectors and their policy. */
export const part: Part = {
  async open({ dataDir, env, movingAddresses }) {
    const folder = join(dataDir, 'targets');
    mkdirSync(folder, { recursive: true });
    ensurePolicyDatabase((env[DATABASE] = join(folder, 'policies.db')));
    const letters = await startLetterService(join(folder, 'letters.db'));
    movingAddresses.push((env[LETTERS] = letters.url));
    return letters.close;
  },
  async setUp(people, services) {
    const admin = people.as('admin');
    await admin.POST('/control/connectors', {
      body: {
        id: 'policy-db',
        settings: {
          title: 'Policy database',
          kind: 'sqlite',
          address_env: DATABASE,
          tables: ['policies', 'covers', ...CONTACT_TABLES],
        },
      },
    });
    await admin.POST('/control/connectors', {
      body: { id: 'letters', settings: { title: 'Letter service', kind: 'http', address_env: LETTERS } },
    });
    await transact(services, SYSTEM, (change) => putPolicy(change, DATA_POLICY));
  },
};
