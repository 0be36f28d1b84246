import { mkdir } from 'node:fs/promises';
import { USUAL_READERS } from './engine.ts';
import { openSqlite } from './sqlite.ts';
import { Store } from './store.ts';

export interface StorePlace {
  dataDir: string;
  databaseUrl?: string;
}

export async function openStore(
  { dataDir, databaseUrl }: StorePlace,
  readers = USUAL_READERS,
): Promise<Store> {
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  if (databaseUrl === undefined) return new Store(await openSqlite(dataDir));
  return new Store(await (await import('./postgres.ts')).openPostgres(databaseUrl, readers));
}
