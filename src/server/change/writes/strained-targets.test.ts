import { once } from 'node:events';
import { renameSync } from 'node:fs';
import { createServer } from 'node:http';
import pg from 'pg';
import { describe, expect, it, onTestFinished } from 'vitest';
import { DATABASES } from '#connectors/testing/databases.ts';
import { startService } from '#connectors/testing/service.ts';
import { lastingShape, settingShape } from './testing/proposals.ts';
import { countedPolicies } from './testing/counted-policies.ts';
import { startWriteServer } from './testing/write-server.ts';

// This suite runs once for each kind of store, and each time on a target of the same kind.
const onPostgres = process.env.TEST_STORE === 'postgres';
const { name, open } = DATABASES[Number(onPostgres)];
const premium = settingShape('policies', 'premium', { connector: 'shop' });
const range = (length) => Array.from({ length }, (_, index) => index + 1);

async function allowConnections(url, isAllowed) {
  const database = new URL(url).pathname.slice(1);
  const admin = new pg.Client(url.replace(database, 'postgres'));
  await admin.connect();
  await admin.query(`ALTER DATABASE ${database} ALLOW_CONNECTIONS ${isAllowed}`).finally(() => admin.end());
}

async function withShop(limits = {}) {
  const target = await open();
  await target.exec(countedPolicies(name, 100));
  const { kind, file } = target.settings;
  const address = file ?? target.environment.TARGET_URL;
  const env = { COUNTERSIGN_CONNECTOR_SHOP: address, COUNTERSIGN_RATE_LIMIT: '1000000' };
  const server = await startWriteServer({ env });
  const settings = {
    title: 'Shop',
    kind,
    address_env: 'COUNTERSIGN_CONNECTOR_SHOP',
    lock_wait_ms: 50,
    ...limits,
  };
  await server.as('admin').run('/control/connectors', { id: 'shop', settings });
  await server.putRule('gate');
  return {
    ...server,
    target,
    read: ({ id }) => server.as('agent').read(`/writes/${id}`),
    setPremium: (id) => server.propose(premium, { id, value: 'new' }),
    lock: () => target.exec("BEGIN; UPDATE policies SET premium = 'theirs' WHERE id = 1"),
    takeDown: () => (file ? renameSync(file, `${file}.away`) : allowConnections(address, false)),
    bringUp: () => (file ? renameSync(`${file}.away`, file) : allowConnections(address, true)),
  };
}

describe(`a ${name} target`, () => {
  const many = onPostgres ? 100 : 10;
  it(`that was down for ten seconds then takes each of ${many} approved writes once`, async () => {
    const { setPremium, takeDown, bringUp, decideGate, advanceClock, read, as, target, kindsOf } =
      await withShop();
    const writes = await Promise.all(range(many).map(setPremium));
    await takeDown();
    for (const { gate_id } of writes) await decideGate(gate_id);
    for (const seconds of [1, 2, 7]) await advanceClock(seconds);
    expect(await read(writes.at(-1))).toMatchObject({
      state: 'approved',
      waiting_for: expect.stringMatching(/^shop cannot be reached: /),
      waits_until: expect.any(String),
    });

    await bringUp();
    await advanceClock(30);
    const committed = async () => (await as('agent').read('/writes?state=committed&limit=500')).items;
    await expect.poll(committed, { timeout: 120_000 }).toHaveLength(many);
    expect((await target.select('SELECT id FROM runs ORDER BY id')).map(({ id }) => Number(id))).toEqual(
      range(many),
    );
    // However often it was tried.
    expect(await kindsOf(writes[0])).toEqual([
      'write.proposed',
      'write.started',
      'write.reconciled',
      'write.started',
      'write.committed',
    ]);
  });

  it.each([
    ['ROLLBACK', 'A', { state: 'committed' }],
    ['ROLLBACK', 'B', { state: 'committed' }],
    ['COMMIT', 'A', { state: 'rolled_back', drift: [{ found: { premium: 'theirs' } }] }],
  ])(
    'that is locked until a %s makes form %s wait, and then meet its approved effect',
    async (end, form, expected) => {
      const { propose, lock, decideGate, advanceClock, read, outcomeOf, target } = await withShop();
      const write = await propose({ ...premium, form }, { id: 1, value: 'new' });
      await lock();
      await decideGate(write.gate_id);
      await expect
        .poll(() => read(write))
        .toMatchObject({
          state: 'approved',
          waiting_for: 'shop is busy: The database stayed locked for 50 ms.',
        });
      await target.exec(end);
      await advanceClock(30);
      expect(await outcomeOf(write)).toMatchObject({ ...expected, waiting_for: null, waits_until: null });
    },
  );

  it('that comes back after the approval has expired is not written to, and the approver is told', async () => {
    const { setPremium, takeDown, bringUp, decideGate, advanceClock, read, as, target } = await withShop();
    const write = await setPremium(1);
    await takeDown();
    await decideGate(write.gate_id);
    await advanceClock(86_000);
    expect((await read(write)).state).toBe('approved');
    await advanceClock(400);
    await advanceClock(30);
    await bringUp();
    await advanceClock(30);
    expect(await read(write)).toMatchObject({
      state: 'rolled_back',
      reason: expect.stringMatching(/^Its approval expired while it waited\. shop cannot/),
    });
    expect(await target.rows('runs')).toEqual([]);
    expect((await as('approver').read('/inbox')).items.map(({ title }) => title)).toEqual([
      expect.stringMatching(write.title),
    ]);
  });

  it('that keeps a write waiting delays no other connector, and a stop takes that write back', async () => {
    const { setPremium, lock, decideGate, read, propose, outcomeOf, as, target, services } = await withShop({
      timeout_ms: 60_000,
      lock_wait_ms: 59_000,
    });
    const stuck = await setPremium(1);
    await lock();
    await decideGate(stuck.gate_id);
    await expect.poll(() => read(stuck)).toMatchObject({ state: 'running' });
    const other = await propose(settingShape('policies', 'premium'), { id: 1040, value: '1.00' });
    await decideGate(other.gate_id);
    expect([(await outcomeOf(other)).state, (await read(stuck)).state]).toEqual(['committed', 'running']);

    const stop = await as('admin').run('/control/kill-switch', { scope: 'all', reason: 'Wait' });
    expect(stop).toMatchObject({ state: 'stopped', in_flight: [] });
    await target.exec('ROLLBACK');
    await services.jobs.idle();
    expect([(await read(stuck)).state, await target.rows('runs')]).toEqual(['approved', []]);
    await as('admin').run(`/control/kill-switch/${stop.id}/release`, {
      row_version: stop.row_version,
      reason: 'Go on',
    });
    expect([(await outcomeOf(stuck)).state, (await target.rows('runs')).length]).toEqual(['committed', 1]);
  });

  it.runIf(onPostgres)(
    'gives no more than the pool its connections, for 300 proposals on a locked row',
    async () => {
      const { setPremium, lock, target } = await withShop({ timeout_ms: 60_000 });
      await lock();
      let [most, isOver] = [0, false];
      const proposals = Promise.all(range(300).map(() => setPremium(1))).finally(() => (isOver = true));
      while (!isOver) {
        await target.exec('SELECT pg_stat_clear_snapshot(), pg_sleep(0.02)');
        const ours = await target.select(
          "SELECT FROM pg_stat_activity WHERE application_name = 'countersign' AND datname = current_database()",
        );
        most = Math.max(most, ours.length);
      }
      expect(most).toBe(6);
      expect(new Set((await proposals).map(({ reason }) => reason))).toEqual(
        new Set(['The dry run failed. The database stayed locked for 50 ms.']),
      );
    },
  );
});

describe('an HTTP target', () => {
  async function withLetters(address, limits = {}) {
    const server = await startWriteServer({ env: { COUNTERSIGN_RATE_LIMIT: '1000000' } });
    const settings = { title: 'Letters', kind: 'http', address, ...limits };
    await server.as('admin').run('/control/connectors/letters', { row_version: 1, settings });
    return server;
  }

  it('gets no more requests at once than the pool allows, and a full queue refuses the rest', async () => {
    const held = [];
    const { origin } = await startService({ 'GET /slow': (response) => held.push(response) });
    const { as, caseId, putRule } = await withLetters(origin, {
      pool_size: 3,
      queue_size: 20,
      timeout_ms: 60_000,
    });
    await putRule('allow');
    const answers = [];
    const reads = range(300).map(async () =>
      answers.push(
        await as('agent').run(`/cases/${caseId}/reads`, { connector: 'letters', query: { path: '/slow' } }),
      ),
    );
    await expect.poll(() => [answers.length, held.length], { timeout: 100_000 }).toEqual([277, 3]);
    expect(answers[0]).toEqual({
      outcome: 'refused',
      reason: "The connector's queue is full, with 20 calls. Try again shortly.",
    });

    for (let answered = 0; answered < 23; answered++) {
      await expect.poll(() => held.length).toBe(Math.min(3, 23 - answered));
      held.shift().end();
    }
    await Promise.all(reads);
    expect(answers.filter(({ outcome }) => outcome === 'read')).toHaveLength(23);
  });

  it('that refuses connections gets its request once it is back', async () => {
    const { origin, stop } = await startService();
    const { propose, decideGate, advanceClock, as, kindsOf, outcomeOf } = await withLetters(origin);
    const write = await propose(lastingShape([{ method: 'POST', path: '/1' }], { connector: 'letters' }));
    stop();
    await decideGate(write.gate_id);
    for (const seconds of [1, 2, 4]) await advanceClock(seconds);
    expect((await as('agent').read(`/writes/${write.id}`)).waiting_for).toMatch(/^letters cannot be reached/);
    expect(await kindsOf(write)).toEqual(['write.proposed', 'write.started', 'write.reconciled']);

    const methods = [];
    const back = createServer(({ method }, response) => response.end(String(methods.push(method))));
    await once(back.listen(new URL(origin).port, '127.0.0.1'), 'listening');
    onTestFinished(() => void back.close());
    await advanceClock(30);
    expect([(await outcomeOf(write)).state, methods]).toEqual(['committed', ['GET', 'POST']]);
  });
});

it.each([
  [{ kind: 'sqlite', address: '/tmp/shop.db', lock_wait_ms: 10_000 }, 'must be shorter than the time-out'],
  [{ kind: 'http', address: 'http://127.0.0.1:1', lock_wait_ms: 100 }, 'applies only to a SQL connector'],
])('refuses the lock wait in %j', async (settings, message) => {
  const { as } = await startWriteServer();
  const { body } = await as('admin').post('/control/connectors', {
    id: 'shop',
    settings: { title: 'Shop', ...settings },
  });
  expect(body.errors).toMatchObject([{ pointer: '/settings/lock_wait_ms', message }]);
});
