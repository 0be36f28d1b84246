import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ChainReport } from '#core/ledger/chain.ts';
import { MIGRATIONS } from '#server/features.ts';
import { SIGNING_KEY_FILE } from '#server/platform/signing-key.ts';
import { readSettings } from '#server/platform/settings.ts';
import { copyStore, DESTINATION_IN_USE, holdsData } from '#server/platform/store/copy.ts';
import { openStore, type StorePlace } from '#server/platform/store/open.ts';
import { foldIntoOneFile, openSqliteToRead, sqliteFileIn } from '#server/platform/store/sqlite.ts';
import { Store } from '#server/platform/store/store.ts';
import { checkBackup, sealBackup } from './backup-folder.ts';
import { conclude } from './exit.ts';
import { fillFolder } from './staging.ts';

type Finish = (folder: string, ledgerRecords: number) => Promise<void>;

const readIfThere = (file: string): Buffer | undefined => (existsSync(file) ? readFileSync(file) : undefined);

async function openSource(from: StorePlace): Promise<Store> {
  if (from.databaseUrl) return openStore(from);
  if (!existsSync(sqliteFileIn(from.dataDir))) throw new Error(`${from.dataDir} holds no Countersign data.`);
  return new Store(openSqliteToRead(from.dataDir));
}

async function copyInto(source: Store, to: StorePlace): Promise<ChainReport> {
  const target = await openStore(to);
  const chain = await copyStore(source, target, MIGRATIONS).finally(() => target.close());
  if (!to.databaseUrl) foldIntoOneFile(to.dataDir);
  return chain;
}

function report(chain: ChainReport, hasKey: boolean): void {
  const holds = chain.ok || (chain.records === 0 && /empty/.test(chain.reason ?? ''));
  const ledger = holds
    ? `The copy's ledger holds: ${chain.records} records.`
    : `The ledger does not hold, here or in the original. ${chain.reason}`;
  conclude(holds, {
    json: chain,
    text: `Copied, ${hasKey ? 'with the signing key' : 'but found no signing key to copy'}. ${ledger}`,
  });
}

/** Copies an installation's store and signing key: all of it, or nothing. */
export async function transfer(from: StorePlace, to: StorePlace, finish?: Finish): Promise<void> {
  const source = await openSource(from);
  try {
    if (!(await holdsData(source.db, source.dialect))) {
      const place = from.databaseUrl ? 'That database' : from.dataDir;
      throw new Error(`${place} holds no Countersign data. If it is a backup, it was cut off.`);
    }
    if (!to.databaseUrl && existsSync(sqliteFileIn(to.dataDir))) throw new Error(DESTINATION_IN_USE);
    const key =
      readIfThere(join(from.dataDir, SIGNING_KEY_FILE)) ??
      readIfThere(readSettings(process.env).SIGNING_KEY_FILE ?? '');
    const keyThere = readIfThere(join(to.dataDir, SIGNING_KEY_FILE));
    if (key && keyThere && !key.equals(keyThere))
      throw new Error(`${to.dataDir} already holds another signing key. Choose an empty folder.`);

    const chain = await fillFolder(to.dataDir, async (staging) => {
      const keyFile = join(staging, SIGNING_KEY_FILE);
      if (key) writeFileSync(keyFile, key, { mode: 0o600, flush: true });
      const copied = await copyInto(source, { ...to, dataDir: staging });
      await finish?.(staging, copied.records);
      if (key && keyThere) rmSync(keyFile);
      return copied;
    }).catch((cause: Error) => {
      throw new Error(`Nothing was copied. ${cause.message}`, { cause });
    });
    report(chain, key !== undefined);
  } finally {
    await source.close();
  }
}

export function backUp(from: StorePlace, folder: string): Promise<void> {
  return transfer(from, { dataDir: folder }, sealBackup);
}

export async function restore(folder: string, to: StorePlace): Promise<void> {
  await checkBackup(folder);
  await transfer({ dataDir: folder }, to);
}
