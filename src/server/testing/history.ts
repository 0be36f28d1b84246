import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createMockServer } from '#mock/mock-server.ts';
import { onceIn } from '#testing/once.ts';
import { freshDatabaseUrl } from '#testing/postgres.ts';
import { MIGRATIONS } from '#server/features.ts';
import { copyStore } from '#server/platform/store/copy.ts';
import { openStore } from '#server/platform/store/open.ts';

const make = async (options) => (await createMockServer({ basePath: '', env: {}, ...options })).close();

/** Fills an empty folder with the mock's organisation and no story. On PostgreSQL, gives its new database. */
export async function copyOrganisation(dataDir, store = 'sqlite') {
  const folder = join(process.env.TEST_HISTORY_FOLDER, store);
  const [made, urlFile] = [join(folder, 'data'), join(folder, 'url')];
  await onceIn(folder, async () => {
    const databaseUrl = store === 'postgres' ? await freshDatabaseUrl() : undefined;
    await make({ dataDir: made, databaseUrl, plays: () => false });
    if (databaseUrl) writeFileSync(urlFile, databaseUrl);
  });
  cpSync(made, dataDir, { recursive: true });
  return store === 'postgres' ? freshDatabaseUrl(readFileSync(urlFile, 'utf8')) : undefined;
}

/** Fills an empty place with the mock's whole history, which is made once a run. Gives the data folder. */
export async function copyHistory({ dataDir, databaseUrl }) {
  const made = join(process.env.TEST_HISTORY_FOLDER, 'data');
  await onceIn(process.env.TEST_HISTORY_FOLDER, () => make({ dataDir: made }));
  cpSync(made, dataDir, { recursive: true });
  if (databaseUrl) {
    const [from, to] = [await openStore({ dataDir }), await openStore({ dataDir, databaseUrl })];
    await copyStore(from, to, MIGRATIONS).finally(() => Promise.all([from.close(), to.close()]));
  }
  return dataDir;
}
