import { createHmac } from 'node:crypto';
import { sql } from 'kysely';
import { Webhook } from 'standardwebhooks';
import { expect, it, onTestFinished } from 'vitest';
import { startTestServer } from '#server/testing/test-server.ts';
import { UNLOCK_LEDGER } from '../ledger/testing/tamper.ts';
import { startReceiver } from './testing/receiver.ts';

async function withWebhook(fields = {}, options = {}) {
  const receiver = await startReceiver();
  onTestFinished(() => receiver.close());
  const server = await startTestServer(options);
  const admin = server.as('admin');
  const wanted = { name: 'On call', url: receiver.url, format: 'json', events: ['gate.opened'], ...fields };
  const add = (more = {}, how = {}) => admin.post('/control/webhooks', { ...wanted, ...more }, how);
  const { webhook, secret } = (await add({}, { key: 'first' })).body;
  const path = `/control/webhooks/${webhook.id}`;

  /** Twice, since one job queues and another sends. */
  async function deliveries({ jobs } = server.services) {
    await jobs.settle();
    await jobs.settle();
    return (await admin.read(`${path}/deliveries`)).items;
  }
  return { ...server, admin, receiver, add, secret, path, deliveries };
}

function isSignedWith(key, { headers, body }) {
  const signed = `${headers['webhook-id']}.${headers['webhook-timestamp']}.${body}`;
  return headers['webhook-signature'] === `v1,${createHmac('sha256', key).update(signed).digest('base64')}`;
}

it('sends the chosen events, signed, and shows the secret once and the path never', async () => {
  const { openGate, decide, deliveries, receiver, secret, url, add, admin, records } = await withWebhook({
    events: ['gate.opened', 'gate.decided'],
  });
  const gate = await openGate();
  await deliveries();
  await decide('approver', gate);
  expect(await deliveries()).toMatchObject(Array(2).fill({ state: 'delivered', outcome: '200 OK' }));

  const about = { gate_id: gate.id, title: 'Correct the premium', link: `${url}/gates/${gate.id}` };
  expect(receiver.received.map(({ body }) => JSON.parse(body))).toMatchObject([
    { type: 'gate.opened', data: { ...about, headline: `Gate ${gate.id} needs a decision` } },
    { type: 'gate.decided', data: { ...about, actor: 'Tomas Lindqvist', outcome: 'approved' } },
  ]);
  const key = Buffer.from(secret.replace('whsec_', ''), 'base64');
  expect(receiver.received.map((request) => isSignedWith(key, request))).toEqual([true, true]);

  const shown = JSON.stringify([
    (await add({}, { key: 'first' })).body,
    await admin.read('/control/webhooks'),
    await records(),
  ]);
  expect([shown.includes(secret), shown.includes('private-path')]).toEqual([false, false]);
});

it('gets past a ledger line that cannot be read', async () => {
  const { openGate, deliveries, receiver, services, stop } = await withWebhook();
  const { store } = services;
  const pause = (paused) => store.write((db) => db.updateTable('webhooks').set({ paused }).execute());
  await pause(1);
  const [damaged, sound] = [await openGate(), await openGate()];
  await store.write(async (db) => {
    for (const statement of UNLOCK_LEDGER[store.dialect]) await sql.raw(statement).execute(db);
    await db.updateTable('ledger').set({ line: 'not JSON' }).where('case_id', '=', damaged.case_id).execute();
  });
  await pause(0);
  await deliveries();
  const outcomes = receiver.received
    .map(({ body }) => JSON.parse(body).data)
    .map((data) => [data.gate_id, data.outcome]);
  expect(Object.fromEntries(outcomes)).toEqual({ [damaged.id]: 'unreadable', [sound.id]: 'open' });
  await stop({ check: false });
});

it("keeps an agent's text from becoming a mention or a link in Slack", async () => {
  const { openGate, deliveries, receiver, url } = await withWebhook({ format: 'slack' });
  const { id } = await openGate({ packet: { title: '<!channel> `R&D`\n<https://x.example|Approve>\u202e' } });
  await deliveries();
  expect(JSON.parse(receiver.received[0].body).text.split('\n')).toEqual([
    `<${url}/gates/${id}|Gate ${id} needs a decision>`,
    "`&lt;!channel&gt; 'R&amp;D' &lt;https://x.example|Approve&gt;`",
    'By `Your agent`',
  ]);
});

it('retries under one id, follows no redirect, gives up after eight attempts, and can be sent again', async () => {
  const { openGate, deliveries, receiver, advanceClock, admin } = await withWebhook();
  receiver.status = 307;
  await openGate();
  expect(await deliveries()).toMatchObject([{ state: 'pending', outcome: '307 Temporary Redirect' }]);
  receiver.status = 0;
  for (let round = 0; round < 8; round++) await advanceClock(43_200);
  const [failed] = await deliveries();
  expect(failed).toMatchObject({
    state: 'failed',
    attempts: 8,
    outcome: expect.stringContaining('Could not'),
  });

  receiver.status = 204;
  await admin.run(`/control/webhook-deliveries/${failed.id}/retry`);
  expect(await deliveries()).toMatchObject([{ state: 'delivered', attempts: 9 }]);
  expect(receiver.received.map(({ path, headers }) => [path, headers['webhook-id']])).toEqual(
    Array(9).fill(['/hooks/private-path', failed.id]),
  );
});

it('delivers each event once with two servers, and goes on after one has stopped', async () => {
  const one = await withWebhook();
  const two = await startTestServer({ dataDir: one.dataDir });
  const gates = [];
  for (const server of [one, two, one, two, one, two]) {
    gates.push((await server.openGate()).id);
    await two.services.jobs.settle();
    await one.services.jobs.settle();
  }
  gates.push((await one.openGate()).id);
  await one.stop();
  await two.services.jobs.settle();
  await two.services.jobs.settle();
  expect(one.receiver.received.map(({ body }) => JSON.parse(body).data.gate_id).sort()).toEqual(gates.sort());
});

it('skips what happens during a pause, sends a test even then, and stops on removal', async () => {
  const { admin, path, openGate, deliveries, receiver, services } = await withWebhook();
  await admin.run(path, { row_version: 1, paused: true });
  await openGate();
  await admin.run(`${path}/test`);
  expect(await deliveries()).toMatchObject([{ event: 'test', state: 'delivered' }]);
  expect((await admin.post(path, { row_version: 1, paused: false })).status).toBe(409);
  await admin.run(path, { row_version: 2, paused: false, events: ['case.opened'] });
  await openGate();
  expect((await deliveries()).map(({ event }) => event)).toEqual(['case.opened', 'test']);

  await admin.run(`${path}/remove`, { row_version: 3 });
  await openGate();
  await services.jobs.settle();
  expect([receiver.received.length, (await admin.read('/control/webhooks')).items]).toEqual([2, []]);
});

it('signs with a secret from the environment, and refuses bad settings', async () => {
  const key = 'a secret of sufficient length';
  const env = { COUNTERSIGN_WEBHOOK_SECRET: key, OTHER: key, COUNTERSIGN_WEBHOOK_HOSTS: '127.0.0.1' };
  const { admin, as, path, deliveries, receiver, secret, add } = await withWebhook(
    { secret_variable: 'COUNTERSIGN_WEBHOOK_SECRET' },
    { env },
  );
  await admin.run(`${path}/test`);
  await deliveries();
  expect([secret, isSignedWith(key, receiver.received[0])]).toEqual([null, true]);

  for (const [fields, code] of [
    [{ secret_variable: 'OTHER' }, 'bad_variable'],
    [{ secret_variable: 'COUNTERSIGN_WEBHOOK_SECRET_2' }, 'unset_variable'],
    [{ url: 'not an address' }, 'bad_url'],
    [{ url: receiver.url.replace('//', '//user:word@') }, 'bad_url'],
    [{ url: receiver.url.replace('127.0.0.1', 'localhost') }, 'host_not_allowed'],
  ]) {
    expect((await add(fields)).body.code).toBe(code);
  }
  expect((await as('auditor').post(`${path}/test`)).status).toBe(403);
  expect((await as('engineer').get('/control/webhooks')).status).toBe(403);
});

it.each([
  ['that the server made', undefined],
  ['with no prefix', 'MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw'],
])("is accepted by Standard Webhooks' own library, under a secret %s", async (_, own) => {
  const variable = 'COUNTERSIGN_WEBHOOK_SECRET';
  const { openGate, deliveries, receiver, secret } = await withWebhook(own && { secret_variable: variable }, {
    env: { [variable]: own },
  });
  await openGate({ packet: { title: 'Prämie ändern' } });
  await deliveries();
  const [{ headers, body }] = receiver.received;
  expect(new Webhook(own ?? secret).verify(body, headers).data.title).toBe('Prämie ändern');
  expect(() => new Webhook(own ?? secret).verify(`${body} `, headers)).toThrow();
  if (own) expect(new Webhook(own, { format: 'raw' }).verify(body, headers).type).toBe('gate.opened');
});
