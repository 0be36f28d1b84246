import { HttpTransportType } from '@microsoft/signalr';
import { once } from 'node:events';
import { expect, it, onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { listenToHub, startTestServer } from '#server/testing/test-server.ts';
import { SYSTEM } from '../context.ts';
import { recordAccessChange } from '../control-changes.ts';
import { transact } from '../transact.ts';

const HANDSHAKE = '{"protocol":"json","version":1}\x1e';

function rawSocket(url, query = '', options = {}) {
  const socket = new WebSocket(
    `${url.replace('http', 'ws')}/hub?access_token=demo-engineer${query}`,
    options,
  );
  const messages = [];
  socket.on('message', (data) =>
    messages.push(
      ...String(data)
        .split('\x1e')
        .slice(0, -1)
        .map((text) => JSON.parse(text)),
    ),
  );
  socket.on('error', () => {});
  onTestFinished(() => socket.terminate());
  return { socket, messages };
}

it.each([
  ['after negotiating', {}],
  ['without negotiating', { skipNegotiation: true, transport: HttpTransportType.WebSockets }],
])(
  'sends references to the real client, %s, once however many of its groups match',
  async (_name, options) => {
    const { url, openCase, openGate, records } = await startTestServer();
    const { id } = await openCase();
    const { events } = await listenToHub(
      url,
      'demo-approver',
      ['gates:approver', 'control', `case:${id}`],
      options,
    );
    const gate = await openGate({}, id);
    const { seq_no } = (await records()).find(({ kind }) => kind === 'gate.opened');
    await expect
      .poll(() => events.filter((event) => event.seq_no === seq_no))
      .toEqual([
        { kind: 'card.added', case_id: id, seq_no },
        { kind: 'gate.opened', case_id: id, gate_id: gate.id, seq_no },
      ]);
  },
);

it('authorises each join', async () => {
  const { listen, openCase } = await startTestServer();
  await openCase();
  const groups = ['case:CS-1', 'gates:approver', 'control', 'client:alder', 'client:kestrel', 'everything'];
  const expected = {
    engineer: ['case:CS-1', 'control'],
    approver: ['case:CS-1', 'gates:approver', 'control'],
    auditor: ['case:CS-1', 'gates:approver', 'control'],
    customer: ['client:alder'],
    agent: ['case:CS-1'],
    verifier: [],
  };
  for (const [persona, allowed] of Object.entries(expected)) {
    const { connection } = await listen(persona);
    const joins = await Promise.allSettled(groups.map((group) => connection.invoke('Join', group)));
    expect(
      groups.filter((_group, index) => joins[index].status === 'fulfilled'),
      persona,
    ).toEqual(allowed);
  }
  await expect(listen('stranger')).rejects.toThrow('401');
});

it('stops sending to a client that leaves, or loses the role', async () => {
  const { listen, openGate, services } = await startTestServer();
  const [left, demoted, stays] = await Promise.all(
    ['approver', 'lead', 'approver2'].map((persona) => listen(persona, 'gates:approver')),
  );
  await left.connection.invoke('Leave', 'gates:approver');
  await transact(services, SYSTEM, async (change) => {
    await change.db
      .deleteFrom('principal_roles')
      .where('principal_id', '=', 'lead')
      .where('role', '=', 'approver')
      .execute();
    await recordAccessChange(change, { type: 'principal', id: 'lead' }, 'set_roles');
  });
  await openGate();
  await expect.poll(() => stays.events.length).toBe(1);
  // A reply comes after anything that was sent before it.
  for (const { connection } of [left, demoted]) await connection.invoke('Leave', 'control');
  expect([...left.events, ...demoted.events]).toEqual([]);
});

it('reads several messages in a frame and one across frames, and ignores what it does not know', async () => {
  const { socket, messages } = rawSocket((await startTestServer()).url);
  await once(socket, 'open');
  socket.send(
    `${HANDSHAKE}{"type":99}\x1e{"type":1,"target":"Join","arguments":["control"]}\x1e{"type":1,"invoc`,
  );
  socket.send(
    'ationId":"0","target":"JOIN","arguments":["control"],"extra":1}\x1e{"type":1,"invocationId":"1","target":"Drop"}\x1e',
  );
  await vi.waitFor(() => expect(messages).toHaveLength(3), 10_000);
  expect(messages).toEqual([
    {},
    { type: 3, invocationId: '0', result: null },
    { type: 3, invocationId: '1', error: expect.any(String) },
  ]);
});

it.each([
  [
    'another protocol',
    ['{"protocol":"messagepack","version":1}\x1e'],
    { error: expect.stringContaining('json') },
  ],
  ['a message that is not JSON', [HANDSHAKE, 'oops\x1e'], { type: 7, allowReconnect: true }],
  [
    'an endless message',
    [HANDSHAKE, 'x'.repeat(20_000), 'x'.repeat(20_000)],
    { error: expect.stringContaining('32 KiB') },
  ],
])('closes on %s, and says why', async (_name, frames, last) => {
  const { socket, messages } = rawSocket((await startTestServer()).url);
  await once(socket, 'open');
  for (const frame of frames) socket.send(frame);
  await once(socket, 'close');
  expect(messages.at(-1)).toMatchObject(last);
});

it.each([
  ['an unknown connection id', '&id=nope', {}, 404],
  ['a page of another origin', '', { origin: 'http://elsewhere.example' }, 403],
])('refuses %s', async (_name, query, options, status) => {
  const { socket } = rawSocket((await startTestServer()).url, query, options);
  const [, response] = await once(socket, 'unexpected-response');
  expect(response.statusCode).toBe(status);
});
