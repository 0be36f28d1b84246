import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MIGRATIONS } from '../server/features/all.ts';
import { copyStore } from '../server/platform/store/copy.ts';
import { openStore, type StorePlace } from '../server/platform/store/open.ts';
import { sqliteFileIn } from '../server/platform/store/sqlite.ts';
import { conclude } from './exit.ts';

const KEY_FILE = 'signing-key.pem';

const readIfThere = (file: string): Buffer | undefined => (existsSync(file) ? readFileSync(file) : undefined);

/** Backup, restore and the move to PostgreSQL are all this: a backup is a data folder like any other. */
export async function transfer(from: StorePlace, to: StorePlace): Promise<void> {
  if (!from.databaseUrl && !existsSync(sqliteFileIn(from.dataDir)))
    throw new Error(`${from.dataDir} holds no Countersign data.`);
  const key =
    readIfThere(join(from.dataDir, KEY_FILE)) ?? readIfThere(process.env.COUNTERSIGN_SIGNING_KEY_FILE ?? '');
  const keyThere = readIfThere(join(to.dataDir, KEY_FILE));
  if (key && keyThere && !key.equals(keyThere))
    throw new Error(`${to.dataDir} already holds another signing key. Choose an empty folder.`);

  const source = await openStore(from);
  try {
    const target = await openStore(to);
    const chain = await copyStore(source, target, MIGRATIONS).finally(() => target.close());
    if (key) writeFileSync(join(to.dataDir, KEY_FILE), key, { mode: 0o600 });
    const holds = chain.ok || (chain.records === 0 && /empty/.test(chain.reason ?? ''));
    const ledger = holds
      ? `The copy's ledger holds: ${chain.records} records.`
      : `The ledger does not hold, here or in the original. ${chain.reason}`;
    conclude(holds, {
      json: chain,
      text: `Copied, ${key ? 'with the signing key' : 'but found no signing key to copy'}. ${ledger}`,
    });
  } finally {
    await source.close();
  }
}
