import { spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import pg from 'pg';
import { describe, expect, it, onTestFinished } from 'vitest';
import { scratchFolder, startTestServer } from '#server/testing/test-server.ts';
import { cannotLimitFiles } from '#server/testing/unwritable.ts';
import { freshDatabaseUrl, hasPostgres } from '#testing/postgres.ts';
import { BIN, runCli } from './testing/run-cli.ts';

const [DB, KEY, MANIFEST] = ['countersign.db', 'signing-key.pem', 'manifest.json'];

const succeeds = (...args) => expect(runCli(args)).toMatchObject({ status: 0, stderr: '' });
const exportOf = ({ as }) => as('auditor').read('/control/ledger/export');

/** What a person would miss if it were lost. */
async function belongings({ as }) {
  const auditor = as('auditor');
  const [paper] = (await auditor.read('/papers')).items;
  return {
    paper,
    cases: await auditor.read('/cases?limit=500'),
    found: await auditor.read('/search?q=renewal'),
    key: await auditor.read('/control/ledger/public-key'),
  };
}

function paperBytesIn(dataDir) {
  const db = new Sqlite(join(dataDir, 'countersign.db'), { readonly: true });
  onTestFinished(() => void db.close());
  return db.prepare('select * from paper_contents order by hash').all();
}

describe('backup', () => {
  it('restores a running installation whole, and overwrites nothing', async () => {
    const original = await startTestServer({ stories: 'all' });
    const [kept, ledger] = [await belongings(original), await exportOf(original)];
    const [backup, dataDir] = [scratchFolder(), scratchFolder()];
    succeeds('backup', backup, '--data', original.dataDir);
    succeeds('restore', backup, '--data', dataDir);

    const restored = await startTestServer({ dataDir });
    expect(await belongings(restored)).toEqual(kept);
    expect((await exportOf(restored)).startsWith(ledger)).toBe(true);
    expect(paperBytesIn(dataDir)).toEqual(paperBytesIn(original.dataDir));
    expect(runCli(['restore', backup, '--data', dataDir])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('already holds'),
    });
    expect(runCli(['restore', scratchFolder()])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no Countersign data'),
    });
  });

  it.skipIf(!hasPostgres)('moves from SQLite to PostgreSQL and back, with the chain going on', async () => {
    const original = await startTestServer({ stories: 'all' });
    const [kept, ledger] = [await belongings(original), await exportOf(original)];
    await original.stop();
    const place = { dataDir: original.dataDir, databaseUrl: await freshDatabaseUrl() };
    const flags = ['--data', place.dataDir, '--database-url', place.databaseUrl];
    succeeds('copy-to-postgres', ...flags);

    const moved = await startTestServer(place);
    expect(await belongings(moved)).toEqual(kept);
    await moved.openGate();
    expect((await exportOf(moved)).startsWith(ledger)).toBe(true);

    const backup = scratchFolder();
    succeeds('backup', backup, ...flags);
    expect(paperBytesIn(backup)).toEqual(paperBytesIn(original.dataDir));
    expect(readFileSync(join(backup, 'signing-key.pem'))).toEqual(
      readFileSync(join(place.dataDir, 'signing-key.pem')),
    );
    succeeds('restore', backup, '--data', scratchFolder(), '--database-url', await freshDatabaseUrl());
  });

  it('refuses data from a newer version', async () => {
    const { services, dataDir, stop } = await startTestServer();
    await services.store.write((db) => db.insertInto('migrations').values({ name: '9999-future' }).execute());
    await stop();
    for (const command of [
      ['serve', '--demo'],
      ['backup', scratchFolder()],
    ]) {
      expect(runCli([...command, '--data', dataDir])).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('newer version'),
      });
    }
  });
});

const cut = (name, keep) => (folder) =>
  truncateSync(join(folder, name), Math.floor(keep(statSync(join(folder, name)).size)));
const remove = (name) => (folder) => rmSync(join(folder, name));
const rewrite = (name, change) => (folder) =>
  writeFileSync(join(folder, name), change(readFileSync(join(folder, name), 'latin1')), 'latin1');

/** Restores a copy of the backup after `change` has been at it. */
function restoreAfter(backup, change) {
  const [copy, dataDir] = [scratchFolder(), join(scratchFolder(), 'new')];
  cpSync(backup, copy, { recursive: true });
  change(copy);
  const { status, stdout, stderr } = runCli(['restore', copy, '--data', dataDir]);
  return { status, said: stdout + stderr, made: existsSync(dataDir) };
}

function expectRefused(backup, cases) {
  for (const [change, cause] of cases)
    expect(restoreAfter(backup, change)).toEqual({
      status: 2,
      said: expect.stringContaining(cause),
      made: false,
    });
}

describe('a backup that is not whole', () => {
  it('is refused by its manifest', async () => {
    const backup = scratchFolder();
    succeeds('backup', backup, '--data', (await startTestServer()).dataDir);
    expect(readdirSync(backup).sort()).toEqual([DB, MANIFEST, KEY]);
    expectRefused(backup, [
      [cut(DB, (size) => size - 1), 'bytes, and the manifest says'],
      [rewrite(DB, (text) => text.replace('Priya', 'Freya')), 'SHA-256'],
      [remove(DB), `${DB} is missing`],
      [remove(KEY), `${KEY} is missing`],
      [remove(MANIFEST), `${MANIFEST} is missing`],
      [cut(MANIFEST, (size) => size / 2), MANIFEST],
      [rewrite(MANIFEST, (text) => text.replace('"format": 2', '"format": 3')), 'newer version'],
    ]);
    const savedOnWindows = rewrite(MANIFEST, (text) => `\xef\xbb\xbf${text.replaceAll('\n', '\r\n')}`);
    expect(restoreAfter(backup, savedOnWindows).status).toBe(0);
  });

  it('is refused in format 1 too, where a whole one restores', async () => {
    const backup = scratchFolder();
    writeFileSync(
      join(backup, DB),
      gunzipSync(readFileSync('src/server/testing/released/format-1/store.sqlite.gz')),
    );
    cpSync(join((await startTestServer()).dataDir, KEY), join(backup, KEY));
    const dataDir = scratchFolder();
    succeeds('restore', backup, '--data', dataDir);
    const restored = await startTestServer({ dataDir });
    expect((await restored.as('auditor').read('/writes')).items).toHaveLength(6);

    // What that release left on a full disk: its tables, and not one row.
    function rollBack(folder) {
      const db = new Sqlite(join(folder, DB));
      db.exec('drop trigger ledger_no_delete; delete from ledger; delete from settings').close();
    }
    expectRefused(backup, [
      [rollBack, 'cut off'],
      ...[() => 0, () => 50, () => 4096, (size) => size - 4096, (size) => size - 1].map((keep) => [
        cut(DB, keep),
        'cut off',
      ]),
      [cut(KEY, () => 0), 'Ed25519'],
    ]);
  });

  it.skipIf(cannotLimitFiles)('is never left behind, and nor is half a restore', async () => {
    const { dataDir } = await startTestServer();
    const [backup, place] = [scratchFolder(), scratchFolder()];
    succeeds('backup', backup, '--data', dataDir);
    const { size } = statSync(join(backup, DB));
    for (const [room, ...args] of [
      [size / 2, 'backup', join(place, 'new'), '--data', dataDir],
      [size - 1, 'backup', place, '--data', dataDir],
      [size / 2, 'restore', backup, '--data', place],
    ]) {
      const run = spawnSync('prlimit', [`--fsize=${room}`, process.execPath, BIN, ...args], {
        encoding: 'utf8',
      });
      expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining('Nothing was copied') });
      expect(readdirSync(place)).toEqual([]);
    }

    // What a backup that was killed leaves.
    const unfinished = join(place, '.countersign-unfinished-abc123');
    mkdirSync(unfinished);
    cpSync(join(backup, DB), join(unfinished, DB));
    expectRefused(place, [[() => {}, 'no Countersign data']]);
    succeeds('backup', place, '--data', dataDir);
    expect(existsSync(unfinished)).toBe(false);
  });

  it.skipIf(!hasPostgres)('leaves no table in PostgreSQL when its rows are refused', async () => {
    const { dataDir, services, stop } = await startTestServer();
    await services.store.write((db) =>
      db.insertInto('counters').values({ prefix: 'X', last: 'many' }).execute(),
    );
    await stop();
    const [place, databaseUrl] = [scratchFolder(), await freshDatabaseUrl()];
    expect(runCli(['restore', dataDir, '--data', place, '--database-url', databaseUrl])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('Nothing was copied'),
    });
    const client = new pg.Client(databaseUrl);
    await client.connect();
    onTestFinished(() => client.end());
    expect((await client.query(`select tablename from pg_tables where schemaname = 'public'`)).rows).toEqual(
      [],
    );
    expect(readdirSync(place)).toEqual([]);
  });
});
