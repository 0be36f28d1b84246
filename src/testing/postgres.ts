import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { onceIn } from './once.ts';

const VERSIONS = '/usr/lib/postgresql';
const bin = (existsSync(VERSIONS) ? readdirSync(VERSIONS) : [])
  .sort((a, b) => Number(b) - Number(a))
  .map((version) => join(VERSIONS, version, 'bin'))
  .find((folder) => existsSync(join(folder, 'initdb')));

/** For `describe.skipIf(!hasPostgres)`. */
export const hasPostgres = bin !== undefined;

/** PostgreSQL refuses to run as root. */
export function owner() {
  if (process.getuid() !== 0) return undefined;
  const id = (flag) => Number(execFileSync('id', [flag, 'postgres'], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

function run(folder, program, ...args) {
  execFileSync(join(bin, program), ['-D', join(folder, 'data'), ...args], {
    cwd: folder,
    stdio: 'pipe',
    ...owner(),
  });
}

function start(folder) {
  const user = owner();
  if (user) chownSync(folder, user.uid, user.gid);
  run(folder, 'initdb', '--no-sync', '--auth=trust', '--username=postgres', '--encoding=UTF8', '--locale=C');
  // Nothing outlives the run, and autovacuum would visit each of its hundreds of databases every minute.
  const spared = 'fsync=off full_page_writes=off autovacuum=off jit=off wal_level=minimal max_wal_senders=0';
  const settings = `-k '${folder}' -c listen_addresses= -c max_connections=300 -c ${spared.replaceAll(' ', ' -c ')}`;
  run(folder, 'pg_ctl', 'start', '--wait', '--log', join(folder, 'log'), '-o', settings);
}

const urlOf = (database) =>
  `postgresql://postgres@localhost:5432/${database}?host=${encodeURIComponent(process.env.TEST_POSTGRES_FOLDER)}`;
const nameIn = (url) => new URL(url).pathname.slice(1);
let admin;

async function administer(statement) {
  const { default: pg } = await import('pg');
  admin ??= new pg.Pool({ connectionString: urlOf('postgres'), allowExitOnIdle: true }).on('error', () => {});
  await admin.query(statement);
}

/** The URL of a new database, which is empty or a copy of another. It lasts until it is dropped or the run ends. */
export async function freshDatabaseUrl(originalUrl = undefined) {
  const folder = process.env.TEST_POSTGRES_FOLDER;
  if (!folder) throw new Error('This needs PostgreSQL, and src/testing/postgres.ts as a globalSetup.');
  await onceIn(folder, () => start(folder));

  const name = `test_${randomUUID().replaceAll('-', '')}`;
  // The only strategy before version 15, and twice as quick where nothing is flushed.
  const strategy = Number(basename(dirname(bin))) >= 15 ? 'STRATEGY file_copy' : '';
  await administer(
    `CREATE DATABASE ${name} TEMPLATE ${originalUrl ? nameIn(originalUrl) : 'template1'} ${strategy}`,
  );
  return urlOf(name);
}

/** Files that are deleted this soon never reach the disk. */
export const dropDatabase = (url) => administer(`DROP DATABASE ${nameIn(url)} WITH (FORCE)`);

/** A new connection costs the database as much as a hundred statements, and most tests send only a few hundred. */
export const FEW_CONNECTIONS = { COUNTERSIGN_DATABASE_READERS: '2' };

/** The globalSetup of Vitest and of Playwright. It only reserves a folder, so a run that needs no database starts none. */
export default function reserveCluster() {
  if (!hasPostgres) {
    const missing = `PostgreSQL is not in ${VERSIONS} (apt-get install postgresql).`;
    if (process.env.CI === 'true') throw new Error(`${missing} CI must run its tests.`);
    console.warn(`${missing} Skipping every test that runs on PostgreSQL; their SQLite twins still run.`);
    return undefined;
  }
  const folder = mkdtempSync(join(tmpdir(), 'countersign-pg-'));
  process.env.TEST_POSTGRES_FOLDER = folder;
  return () => {
    if (existsSync(join(folder, 'data/postmaster.pid'))) run(folder, 'pg_ctl', 'stop', '--mode=immediate');
    rmSync(folder, { recursive: true });
  };
}
