import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { Piscina } from 'piscina';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { hashJson } from '#core/json/hash.ts';
import { LIMITS } from '#core/service/limits.ts';
import { createAgent } from '#sdk/index.ts';
import { startTestServer } from '#server/testing/test-server.ts';
import { readSettings } from './settings.ts';
import { Task } from './workers/task.ts';
import { Workers } from './workers/workers.ts';

const STOP = { scope: 'module', target: 'development', reason: 'To look' };
const LARGE = { title: 'Many numbers', numbers: Array.from({ length: 10_000 }, (_, n) => n) };
const PADDING = ' '.repeat(LIMITS.smallInputBytes);

function latch() {
  let open;
  return { opened: new Promise((resolve) => (open = resolve)), open };
}

/** An upload that has begun, and goes on only when told. */
function beginUpload({ url }, persona, path, key) {
  const headers = { Authorization: `Bearer demo-${persona}`, 'Idempotency-Key': key };
  const sending = request(`${url}/api/v1${path}`, { method: 'POST', headers, agent: false });
  onTestFinished(() => void sending.destroy());
  sending.on('error', () => undefined).write('The start');
  const answer = new Promise((resolve) =>
    sending.on('response', async (response) =>
      resolve({ ...JSON.parse(await text(response)), retryAfter: response.headers['retry-after'] }),
    ),
  );
  return { sending, answer };
}

describe('a large body', () => {
  it('is hashed, repeated and refused exactly as a small one is', async () => {
    const { as, openCase } = await startTestServer();
    const path = `/cases/${(await openCase()).id}/gates`;
    const gate = await as('agent').run(path, { packet: LARGE });
    expect(gate).toMatchObject({ artefact_hash: hashJson(LARGE), packet: LARGE });
    expect(await as('approver').read(`/gates/${gate.id}`)).toEqual(gate);

    for (const [key, body] of [
      '{"packet": {"title": "A"}}',
      '{"packet": {"title": "A", "title": "B"}}',
      '{"packet": {"title": "A\\u0000"}}',
      '{"packet": {"title": 7}, "other": 1}',
    ].entries()) {
      const send = (sent) => as('agent').post(path, sent, { key: `key-${key}` });
      expect((await send(body + PADDING)).body).toEqual((await send(body)).body);
    }
  });

  it('is not taken from a stranger', async () => {
    const { withToken } = await startTestServer();
    expect((await withToken().post('/sign-in', `{}${PADDING}`)).body.detail).toContain('limit of 16 KiB');
  });

  it('is refused past the time limit, and leaves nothing', async () => {
    const { as, openCase } = await startTestServer({ env: { COUNTERSIGN_WORKER_SECONDS: '0.001' } });
    const { id } = await openCase();
    for (const path of [`/cases/${id}/gates`, `/cases/${id}/files?name=a.json`])
      expect((await as('agent').post(path, { packet: LARGE })).body).toMatchObject({
        status: 422,
        code: 'too_costly',
        detail: expect.stringContaining('limit of 0.001 s'),
      });
    for (const list of ['gates', 'papers'])
      expect((await as('agent').read(`/${list}?case_id=${id}`)).items).toEqual([]);
  });
});

it('fails a task with the true cause when its thread cannot start', async () => {
  const workers = new Workers('/no/such/worker.js', readSettings({}));
  onTestFinished(() => workers.close());
  await expect(workers.run(new Task('any', () => 1), null, Infinity)).rejects.toThrow('Cannot find module');
});

describe('when there is no room', () => {
  it('refuses a large file with a time to wait, after which the SDK gets it through', async () => {
    const { url, as, services, openCase } = await startTestServer({ env: { COUNTERSIGN_WORKER_QUEUE: '1' } });
    const { id } = await openCase();
    const { opened, open } = latch();
    for (let taken = 0; taken < 2; taken++) void services.workers.inTurn(Infinity, () => opened);

    const bytes = Buffer.alloc(LIMITS.jsonBodyBytes + 1);
    const refused = await as('agent').post(`/cases/${id}/files?name=large`, bytes);
    expect([refused.status, refused.body.code, refused.headers.get('Retry-After')]).toEqual([
      429,
      'busy',
      '2',
    ]);
    expect((await as('agent').post(`/cases/${id}/gates`, { packet: LARGE })).status).toBe(201);

    const agent = createAgent({ url, token: 'demo-agent', fetch: (sent) => fetch(sent).finally(open) });
    expect(await agent.uploadPaper(id, { name: 'large', bytes })).toMatchObject({ bytes: bytes.length });
  });

  it('refuses a large body while the queue of the threads is full, but never a stop', async () => {
    const env = { COUNTERSIGN_WORKER_THREADS: '1', COUNTERSIGN_WORKER_QUEUE: '1' };
    const { as, openCase } = await startTestServer({ env });
    const path = `/cases/${(await openCase()).id}/gates`;
    const [{ opened, open }, { run }] = [latch(), Piscina.prototype];
    const held = vi.spyOn(Piscina.prototype, 'run').mockImplementation(async function (...given) {
      await opened;
      return run.apply(this, given);
    });
    onTestFinished(() => held.mockRestore());

    const sent = [1, 2, 3].map(() => as('agent').post(path, `{"packet": {"title": "A"}}${PADDING}`));
    expect((await Promise.race(sent)).body).toMatchObject({ status: 429, code: 'busy' });
    expect((await as('admin').post('/control/kill-switch', JSON.stringify(STOP) + PADDING)).status).toBe(201);
    open();
    expect((await Promise.all(sent)).map(({ status }) => status).sort()).toEqual([201, 201, 429]);
  });

  it("refuses one caller's uploads past the limit, and frees the place of one that is cut off", async () => {
    const server = await startTestServer();
    const path = `/cases/${(await server.openCase()).id}/files?name=a.txt`;
    const begun = Array.from({ length: LIMITS.uploadsOfCaller + 1 }, (_, n) =>
      beginUpload(server, 'agent', path, `key-${n}`),
    );
    expect(await Promise.race(begun.map(({ answer }) => answer))).toMatchObject({
      code: 'busy',
      retryAfter: '2',
    });
    expect((await server.as('engineer').post(path, 'Another')).status).toBe(201);

    for (const { sending } of begun) sending.destroy();
    await expect.poll(async () => (await server.as('agent').post(path, 'Whole')).body.version).toBe(2);
    expect(readdirSync(server.dataDir).filter((name) => name.startsWith('spool'))).toEqual([]);
  });

  it('refuses an upload of no stated length once it is past the limit', async () => {
    const server = await startTestServer();
    const path = `/cases/${(await server.openCase()).id}/files?name=a.txt`;
    const { sending, answer } = beginUpload(server, 'agent', path, 'key');
    await once(sending, 'socket');
    sending.write(Buffer.alloc(LIMITS.fileBytes));
    expect(await answer).toMatchObject({ status: 413, detail: expect.stringContaining('25 MiB') });
  });
});

describe('a stop', () => {
  it('goes before the writes that wait, which keep their order', async () => {
    const { as, services } = await startTestServer();
    const { store } = services;
    const { opened, open } = latch();
    const order = [];
    const writes = Array.from({ length: 100 }, (_, n) =>
      store.write(async (db) => {
        if (n === 0) await opened;
        else order.push([n, (await db.selectFrom('stops').select('id').execute()).length]);
      }),
    );
    const write = vi.spyOn(store, 'write');
    const stop = as('admin').run('/control/kill-switch', STOP);
    await expect.poll(() => write.mock.calls.some(([, options]) => options?.isUrgent)).toBe(true);
    open();
    await Promise.all([stop, ...writes]);
    expect(order).toEqual(Array.from({ length: 99 }, (_, n) => [n + 1, 1]));
  });

  it('does not shut out other writes, however many follow it', async () => {
    const { store } = (await startTestServer()).services;
    let [left, leftAtOther, last] = [100];
    const urgent = () => (last = store.write(async () => void (--left > 0 && urgent()), { isUrgent: true }));
    void urgent();
    await store.write(async () => void (leftAtOther = left));
    await expect.poll(() => left).toBe(0);
    await last;
    expect(leftAtOther).toBeGreaterThan(90);
  });

  it('is not held by the rate limit, which still holds whoever may not engage one', async () => {
    const { as } = await startTestServer({ env: { COUNTERSIGN_RATE_LIMIT: '50' } });
    for (const persona of ['approver', 'auditor']) while ((await as(persona).get('/me')).status !== 429);
    expect((await as('approver').post('/control/kill-switch', STOP)).status).toBe(201);
    expect((await as('auditor').post('/control/kill-switch', STOP)).status).toBe(429);
  });
});
