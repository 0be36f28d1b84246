import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { expect, it } from 'vitest';
import { databaseOf, scratchFolder, startTestServer } from './testing/test-server.ts';

/** A server that waits for its turn asks for the lock, and rolls back, again and again. */
const WAITERS = sql`select pid from pg_stat_activity where datname = current_database() and query = 'rollback' and state = 'idle'`;

it.runIf(process.env.TEST_STORE === 'postgres')(
  'makes its signing key only in its turn, so that servers which share a folder do not race for it',
  async () => {
    const first = await startTestServer();
    const { store } = first.services;
    const [dataDir, databaseUrl] = [scratchFolder(), await databaseOf(first.dataDir)];
    const hasKey = () => existsSync(join(dataDir, 'signing-key.pem'));
    let second;
    await store.alone(async () => {
      second = startTestServer({ dataDir, databaseUrl });
      await expect.poll(async () => (await WAITERS.execute(store.db)).rows).toHaveLength(1);
      expect(hasKey()).toBe(false);
    });
    await second;
    expect(hasKey()).toBe(true);
  },
);
