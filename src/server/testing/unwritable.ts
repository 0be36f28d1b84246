import { execFileSync } from 'node:child_process';
import pg from 'pg';

/** For `it.skipIf`: only Linux can limit the files of a process that is already running. */
export const cannotLimitFiles = process.platform !== 'linux';

const limitFiles = (pid, bytes) => void execFileSync('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:`]);

/** A session keeps the setting that it began with, so those that are open are ended. */
async function setReadOnly(databaseUrl, readOnly) {
  const name = new URL(databaseUrl).pathname.slice(1);
  const admin = new pg.Client(databaseUrl.replace(name, 'postgres'));
  await admin.connect();
  try {
    await admin.query(`alter database ${name} set default_transaction_read_only = ${readOnly}`);
    await admin.query('select pg_terminate_backend(pid, 5000) from pg_stat_activity where datname = $1', [
      name,
    ]);
  } finally {
    await admin.end();
  }
}

/**
 * Makes the store of a running server unwritable, and gives a function that makes it writable again.
 *
 * A PostgreSQL store turns read-only, for all its servers. On SQLite, the system refuses every write of the
 * process `pid` to any file, its SQLite targets included, until that process ends.
 */
export async function makeUnwritable({ databaseUrl, pid = process.pid }) {
  if (databaseUrl) {
    await setReadOnly(databaseUrl, true);
    return () => setReadOnly(databaseUrl, false);
  }
  limitFiles(pid, 0);
  return async () => limitFiles(pid, 'unlimited');
}
