import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { sql } from 'kysely';
import pg from 'pg';
import { expect, it, onTestFinished } from 'vitest';
import { settingShape } from './change/writes/testing/proposals.ts';
import { startWriteServer } from './change/writes/testing/write-server.ts';
import { databaseOf, startTestServer } from './testing/test-server.ts';
import { cannotLimitFiles, makeUnwritable } from './testing/unwritable.ts';

const QUIET = { env: { COUNTERSIGN_LOG_LEVEL: 'silent' } };
const onPostgres = process.env.TEST_STORE === 'postgres';
const WANTED = { module: 'support', title: 'During the outage', description: 'x '.repeat(4000) };
const WELL = { healthz: 200, readyz: 200, outage: null };
const out = (outage) => ({ healthz: 200, readyz: 503, outage });

const healthOf = ({ url, withToken }) =>
  expect.poll(async () => ({
    healthz: (await fetch(`${url}/healthz`)).status,
    readyz: (await fetch(`${url}/readyz`)).status,
    ...(await withToken().read('/readiness')),
  }));

it.skipIf(cannotLimitFiles)(
  'finds out unprompted that it cannot write, still reads, and recovers',
  async () => {
    const server = await startTestServer(QUIET);
    const { id } = await server.openCase();
    await healthOf(server).toEqual(WELL);

    const mend = await makeUnwritable({ databaseUrl: await databaseOf(server.dataDir) });
    onTestFinished(mend);
    await healthOf(server).toEqual(out(onPostgres ? 'read_only' : 'failing'));
    const open = () => server.as('agent').post('/cases', WANTED, { key: 'k' });
    expect((await open()).body).toMatchObject({ status: 503, code: 'store_unavailable' });
    expect((await server.as('agent').read('/cases')).items).toMatchObject([{ id }]);

    await mend();
    await healthOf(server).toEqual(WELL);
    expect((await open()).status).toBe(201);
  },
);

it.skipIf(onPostgres)('starts no write on a disk with room for only a few more records', async () => {
  const server = await startWriteServer(QUIET);
  const { as, services, propose, decideGate, outcomeOf, cell } = server;
  await server.approveShape(settingShape('covers', 'excess'));
  await server.putRule('gate');
  const write = await propose('set-excess', { id: 10042, value: '5.00' });
  const leavePages = (pages) =>
    services.store.write(async (db) => {
      const [{ used }] = (
        await sql`select page_count - freelist_count as used from pragma_page_count, pragma_freelist_count`.execute(
          db,
        )
      ).rows;
      await sql.raw(`pragma max_page_count = ${used + pages}`).execute(db);
    });

  await leavePages(40);
  const paper = { title: 'Too much', markdown: 'word '.repeat(60_000) };
  expect((await as('agent').post(`/cases/${write.case_id}/papers`, paper)).body).toMatchObject({
    status: 503,
    detail: expect.stringContaining('full'),
  });
  await healthOf(server).toEqual(out('full'));
  await decideGate(write.gate_id);
  await services.jobs.settle();
  expect((await as('agent').read(`/writes/${write.id}`)).state).toBe('approved');
  expect(cell('covers', 'excess', 10042)).not.toBe('5.00');

  await leavePages(1_000_000);
  expect((await outcomeOf(write)).state).toBe('committed');
  expect(cell('covers', 'excess', 10042)).toBe('5.00');
  await healthOf(server).toEqual(WELL);
});

/** As an administrator's forgotten transaction would. Gives a function that lets go. */
async function holdLock(dataDir) {
  if (!onPostgres) {
    const other = new Sqlite(join(dataDir, 'countersign.db')).exec('begin immediate');
    return () => void other.close();
  }
  const other = new pg.Client(await databaseOf(dataDir));
  await other.connect();
  await other.query('select pg_advisory_lock(7400001)');
  return () => other.end();
}

it('is not ready while something else holds the lock, and reads meanwhile', async () => {
  const server = await startTestServer(QUIET);
  const letGo = await holdLock(server.dataDir);
  try {
    await healthOf(server).toEqual(out('locked'));
    expect((await server.as('agent').read('/cases')).items).toEqual([]);
  } finally {
    await letGo();
  }
  await healthOf(server).toEqual(WELL);
  await server.openCase();
});
