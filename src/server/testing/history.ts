import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { createMockServer } from '../../mock/mock-server.ts';
import { onceIn } from '../../testing/once.ts';
import { MIGRATIONS } from '../features/all.ts';
import { copyStore } from '../platform/store/copy.ts';
import { openStore } from '../platform/store/open.ts';

/** Fills an empty place with the mock's whole history, which is made once a run. Gives the data folder. */
export async function copyHistory({ dataDir, databaseUrl }) {
  const made = join(process.env.TEST_HISTORY_FOLDER, 'data');
  await onceIn(process.env.TEST_HISTORY_FOLDER, async () =>
    (await createMockServer({ dataDir: made, basePath: '', env: {} })).close(),
  );
  cpSync(made, dataDir, { recursive: true });
  if (databaseUrl) {
    const [from, to] = [await openStore({ dataDir }), await openStore({ dataDir, databaseUrl })];
    await copyStore(from, to, MIGRATIONS).finally(() => Promise.all([from.close(), to.close()]));
  }
  return dataDir;
}
