import { once } from 'node:events';
import { request } from 'node:http';
import pg from 'pg';
import { describe, expect, it, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { apiClient, shortcuts } from '#server/testing/api-client.ts';
import { copyHistory } from '#server/testing/history.ts';
import { listenToHub, scratchFolder, startTestServer } from '#server/testing/test-server.ts';
import { freshDatabaseUrl, hasPostgres } from '#testing/postgres.ts';
import { runCli } from './testing/run-cli.ts';
import { spawnServer } from './testing/serve-process.ts';

const exportOf = ({ as }) => as('auditor').read('/control/ledger/export');

describe('a store that fails', () => {
  const wanted = { module: 'support', title: 'During the outage', description: 'x '.repeat(4000) };

  it('says that the disk is full, and takes the same command once there is room', async () => {
    const { as, services } = await startTestServer({ env: { COUNTERSIGN_LOG_LEVEL: 'silent' } });
    const limitPages = (pages) =>
      services.store.write((db) =>
        db.executeQuery({ sql: `pragma max_page_count = ${pages}`, parameters: [], query: {} }),
      );
    await limitPages(1);
    expect((await as('agent').post('/cases', wanted, { key: 'k' })).body).toMatchObject({
      status: 503,
      detail: expect.stringContaining('full'),
    });
    expect((await as('agent').read('/cases')).items).toEqual([]);
    await limitPages(1_000_000);
    expect((await as('agent').post('/cases', wanted, { key: 'k' })).status).toBe(201);
  });

  it.skipIf(!hasPostgres)('says that PostgreSQL is lost, and recovers by itself', async () => {
    const databaseUrl = await freshDatabaseUrl();
    const { as, url, listen } = await startTestServer({
      databaseUrl,
      env: { COUNTERSIGN_LOG_LEVEL: 'silent' },
    });
    const name = new URL(databaseUrl).pathname.slice(1);
    const admin = new pg.Client(databaseUrl.replace(name, 'postgres'));
    await admin.connect();
    onTestFinished(() => admin.end());
    const { connection } = await listen('engineer');

    await admin.query(`alter database ${name} allow_connections false`);
    await admin.query('select pg_terminate_backend(pid, 5000) from pg_stat_activity where datname = $1', [
      name,
    ]);
    expect((await as('agent').post('/cases', wanted)).body).toMatchObject({
      status: 503,
      code: 'store_unavailable',
    });
    expect([(await fetch(`${url}/healthz`)).status, (await fetch(`${url}/readyz`)).status]).toEqual([
      200, 503,
    ]);

    await expect(connection.invoke('Join', 'control')).rejects.toThrow();
    expect(connection.state, 'a client whose join failed is sent away to try again').toBe('Disconnected');

    await admin.query(`alter database ${name} allow_connections true`);
    const { events } = await listen('engineer', 'control');
    const { id } = await as('agent').run('/cases', wanted);
    await expect.poll(() => events).toContainEqual(expect.objectContaining({ case_id: id }));
  });
});

it('shuts down gracefully: a waiting agent gets its answer, and a stalled caller holds nothing up', async () => {
  const dataDir = await copyHistory({ dataDir: scratchFolder() });
  const server = await spawnServer(['--demo', '--port', '0', '--data', dataDir], {
    COUNTERSIGN_LOG_LEVEL: 'info',
  });
  onTestFinished(() => server.kill());
  const as = (persona) => apiClient(server.url, `demo-${persona}`);
  const gate = await shortcuts(as).openGate();
  const waiting = as('agent').read(`/gates/${gate.id}?wait=60`);
  const stalled = request(`${server.url}/api/v1/cases/stalled/gates`, {
    method: 'POST',
    headers: { Authorization: 'Bearer demo-agent', 'Content-Type': 'application/json' },
  });
  const cutOff = once(stalled, 'error');
  stalled.write('{');
  await expect.poll(server.output).toContain(`"url":"/api/v1/gates/${gate.id}"`);
  await expect.poll(server.output).toContain('/stalled/');

  expect(await server.kill('SIGTERM')).toBe(0);
  expect((await waiting).state).toBe('open');
  expect(await cutOff).toMatchObject([{ code: 'ECONNRESET' }]);
});

it('logs JSON lines that hold no password, link, cookie or token, even at the finest level', async () => {
  const server = await spawnServer(['--port', '0', '--data', scratchFolder()], {
    COUNTERSIGN_LOG_LEVEL: 'trace',
  });
  onTestFinished(() => server.kill());
  await expect.poll(server.output).toMatch(/welcome#\S+\n/);
  const [, link] = /welcome#(\S+)/.exec(server.output());
  const [email, password] = ['noor@example.test', 'a-password-nobody-logs'];
  const anyone = apiClient(server.url);
  const welcomed = await anyone.post('/sign-in/link/accept', {
    token: link,
    password,
    first_admin: { name: 'Noor', email },
  });
  const [cookie] = welcomed.headers.get('Set-Cookie').split(';');
  const session = cookie.split('=')[1];

  expect((await anyone.get('/me', { headers: { cookie } })).status).toBe(200);
  expect((await anyone.post('/sign-in', { email, password: `${password}-mistyped` })).status).toBe(401);
  expect((await anyone.post('/sign-in', `{"password":"${password}"`)).status).toBe(400);
  await anyone.get(`/papers/PP-1/content?token=${session}`, {
    headers: { Authorization: `Bearer ${session}` },
  });
  await fetch(`${server.url}/hub/negotiate?access_token=${session}`, { method: 'POST' });
  await listenToHub(server.url, session, ['control']);
  await once(new WebSocket(`${server.url.replace('http', 'ws')}/healthz?access_token=${session}`), 'close');
  await server.kill('SIGTERM');

  const log = server.log().trim().split('\n');
  expect(log.map((line) => JSON.parse(line).req?.url)).toEqual(
    expect.arrayContaining(['/api/v1/sign-in', '/hub']),
  );
  expect(log.filter((line) => [link, password, session].some((secret) => line.includes(secret)))).toEqual([]);
});

it.skipIf(!hasPostgres)(
  'runs two servers on one PostgreSQL as one',
  async () => {
    const args = [
      '--demo',
      '--port',
      '0',
      '--data',
      scratchFolder(),
      '--database-url',
      await freshDatabaseUrl(),
    ];
    const [one, other] = await Promise.all(
      [1, 2].map(async () => {
        const server = await spawnServer(args);
        onTestFinished(() => server.kill());
        const as = (persona) => apiClient(server.url, `demo-${persona}`);
        return { ...server, as, ...shortcuts(as) };
      }),
    );
    const { events } = await listenToHub(other.url, 'demo-approver', ['gates:approver']);
    const { id } = await one.openGate();
    await expect
      .poll(() => events)
      .toContainEqual(expect.objectContaining({ kind: 'gate.opened', gate_id: id }));

    const write = (await one.as('approver').read('/gates?state=open&q=premium')).items.find(
      ({ kind }) => kind === 'write',
    );
    const answers = await Promise.all([one.decide('approver', write), other.decide('approver2', write)]);
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
    const writeSteps = async () =>
      (await other.records()).filter(
        ({ kind, lineage }) => /^write\.(started|committed)/.test(kind) && lineage.case_id === write.case_id,
      );
    await expect.poll(writeSteps).toMatchObject([{ kind: 'write.started' }, { kind: 'write.committed' }]);

    const busy = await one.openCase();
    const acknowledged = [];
    async function postUntilRefused(server) {
      while (acknowledged.length < 120) {
        if (acknowledged.push(await server.say(busy.id, 'Working')) === 60) void one.kill('SIGKILL');
      }
    }
    await Promise.allSettled([one, one, one, other, other].map(postUntilRefused));
    expect(acknowledged.length).toBeGreaterThanOrEqual(120);
    expect((await other.as('agent').read(`/cases/${busy.id}/cards?limit=500`)).items).toEqual(
      expect.arrayContaining(acknowledged),
    );
    expect(await writeSteps()).toHaveLength(2);
    expect(runCli(['ledger', 'verify', '-'], { input: await exportOf(other) }).status).toBe(0);
  },
  480_000,
);

it('exits, naming the cause, when it fails after opening its data', () => {
  const run = runCli(['serve', '--port', '0'], {
    files: { 'key.pem': 'not a key' },
    env: { COUNTERSIGN_SIGNING_KEY_FILE: 'key.pem' },
  });
  expect(run).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('must hold an Ed25519 private key'),
  });
});
