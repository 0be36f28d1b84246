import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';

function filesUnder(folder) {
  return readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((file) => statSync(file, { throwIfNoEntry: false })?.isFile());
}

/** A database's own files, as a thief of the disk would have them. The cluster's write-ahead log is not among them. */
async function postgresFiles(url) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query('checkpoint');
  const { rows } = await client.query(
    `select current_setting('data_directory') || '/base/' || oid as folder from pg_database where datname = current_database()`,
  );
  await client.end();
  return filesUnder(rows[0].folder);
}

/** The files of a store in whose bytes a pattern stands. The mock's targets are other systems. */
export async function filesHolding(pattern, { dataDir, databaseUrl }) {
  const files = [
    ...filesUnder(dataDir).filter((file) => !file.includes('/targets/')),
    ...(databaseUrl ? await postgresFiles(databaseUrl) : []),
  ];
  // Another process reads, since closing a file would end this one's SQLite locks on it.
  const { stdout } = spawnSync('grep', ['-laisE', pattern, ...files], { encoding: 'utf8' });
  return stdout.split('\n').filter(Boolean);
}
