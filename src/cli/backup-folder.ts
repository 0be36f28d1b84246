import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { readSigningKey, SIGNING_KEY_FILE } from '#server/platform/signing-key.ts';
import { SQLITE_FILE, sqliteFileIn } from '#server/platform/store/sqlite.ts';
import { BACKUP_FORMAT, checkManifest, MANIFEST_FILE, writeManifest } from './backup-manifest.ts';

/** Makes a backup of a data folder that nothing has open. */
export async function sealBackup(folder: string, ledgerRecords: number): Promise<void> {
  const db = new Sqlite(sqliteFileIn(folder));
  try {
    // So that a backup which has lost its manifest cannot pass for one that never had any.
    db.pragma(`user_version = ${BACKUP_FORMAT}`);
  } finally {
    db.close();
  }
  await writeManifest(folder, ledgerRecords);
}

function checkWithoutManifest(folder: string): void {
  const file = sqliteFileIn(folder);
  const db = new Sqlite(file, { readonly: true });
  try {
    const pragma = (name: string): unknown => db.pragma(name, { simple: true });
    if (pragma('user_version') === BACKUP_FORMAT) throw new Error(`${MANIFEST_FILE} is missing.`);
    // SQLite reads the lost end of a page as zeros, and may find nothing wrong with them. A log still has that page.
    const endsMidPage = statSync(file).size % Number(pragma('page_size')) !== 0;
    const hasLog = Boolean(statSync(`${file}-wal`, { throwIfNoEntry: false })?.size);
    if ((endsMidPage && !hasLog) || pragma('integrity_check') !== 'ok')
      throw new Error(`${SQLITE_FILE} is cut off or damaged.`);
  } catch (cause) {
    if (!(cause instanceof Sqlite.SqliteError && /^SQLITE_(CORRUPT|NOTADB)/.test(cause.code))) throw cause;
    throw new Error(`${SQLITE_FILE} is cut off or damaged.`, { cause });
  } finally {
    db.close();
  }
  if (existsSync(join(folder, SIGNING_KEY_FILE))) readSigningKey(join(folder, SIGNING_KEY_FILE));
}

/** Throws, naming the cause, unless the folder holds a whole backup of either format. */
export async function checkBackup(folder: string): Promise<void> {
  try {
    if (existsSync(join(folder, MANIFEST_FILE))) await checkManifest(folder);
    else if (existsSync(sqliteFileIn(folder))) checkWithoutManifest(folder);
  } catch (cause) {
    const why = (cause as Error).message;
    throw new Error(`The backup in ${folder} is refused, and nothing was changed. ${why}`, { cause });
  }
}
