import { once } from 'node:events';
import fc from 'fast-check';
import { expect, it, onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { LIMITS } from '#core/service/limits.ts';
import { awkwardValue } from '#server/testing/generated/mangle.ts';
import { startTestServer } from '#server/testing/test-server.ts';
import { SYSTEM } from '../context.ts';
import { transact } from '../transact.ts';

const frame = (message) => `${JSON.stringify(message)}\x1e`;
const HANDSHAKE = frame({ protocol: 'json', version: 1 });
const join = (group, invocationId) => frame({ type: 1, target: 'Join', arguments: [group], invocationId });

async function connect(url) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/hub?access_token=demo-engineer`);
  let received = '';
  socket.on('message', (data) => (received += data));
  const closed = new Promise((resolve) => socket.on('close', resolve));
  onTestFinished(() => socket.terminate());
  await once(socket, 'open');
  return {
    socket,
    closed,
    messages: () =>
      received
        .split('\x1e')
        .slice(0, -1)
        .map((text) => JSON.parse(text)),
  };
}

const orAwkward = (...usual) => fc.oneof(fc.constantFrom(...usual), fc.constantFrom(...usual), awkwardValue);
const messages = fc.record(
  {
    type: orAwkward(1, 1, 1, 2, 3, 4, 5, 6, 7, 8),
    target: orAwkward('Join', 'leave', 'Event'),
    invocationId: orAwkward('0', '1'),
    arguments: fc.oneof(fc.array(orAwkward('control', 'case:CS-1', 'gates:admin', 'client:x')), awkwardValue),
  },
  { requiredKeys: ['type'] },
);
const frames = fc.oneof(
  { weight: 8, arbitrary: fc.array(messages.map(frame), { maxLength: 4 }).map((parts) => parts.join('')) },
  fc.jsonValue().map(frame),
  fc.string({ unit: 'binary' }),
  fc.uint8Array(),
  fc.constantFrom(HANDSHAKE, '\x1e', `${'['.repeat(30_000)}\x1e`),
);

it('answers random frames or closes, and goes on serving everyone else', async () => {
  const { url, listen, openCase } = await startTestServer();
  const log = vi.spyOn(process.stderr, 'write');
  onTestFinished(() => log.mockRestore());
  const bystander = await listen('engineer', 'control');

  await fc.assert(
    fc.asyncProperty(fc.nat(9), fc.array(frames, { maxLength: 6 }), async (manners, sent) => {
      const { socket, closed, messages } = await connect(url);
      if (manners > 0) socket.send(HANDSHAKE);
      // As text frames, so that some of the bytes are broken UTF-8.
      for (const data of sent) socket.send(data, { binary: false });
      socket.send(join('control', 'last'));
      await Promise.race([
        closed,
        new Promise((resolve) => socket.on('message', (data) => data.includes('"last"') && resolve())),
      ]);
      socket.terminate();
      expect(messages().filter(({ error }) => error === 'The server failed.')).toEqual([]);
    }),
    { numRuns: 300 },
  );

  const { id } = await openCase();
  await expect.poll(() => bystander.events).toContainEqual(expect.objectContaining({ case_id: id }));
  expect(log.mock.calls).toEqual([]);
});

it('holds each message to the limit by name, and not the frame that carries them', async () => {
  const { socket, closed, messages } = await connect((await startTestServer()).url);
  const ping = (bytes) => frame({ type: 6, padding: 'x'.repeat(bytes - '{"type":6,"padding":""}'.length) });
  socket.send(HANDSHAKE + ping(LIMITS.hubMessageBytes).repeat(3) + join('control', '0'));
  await expect.poll(messages).toContainEqual({ type: 3, invocationId: '0', result: null });

  socket.send(ping(LIMITS.hubMessageBytes + 1));
  await closed;
  expect(messages().at(-1)).toMatchObject({ type: 7, error: expect.stringContaining('32 KiB') });
});

it('drops a client that has left 1 MiB unread, and gives one that reads every event', async () => {
  const { url, services, listen, stop } = await startTestServer();
  const reader = await listen('engineer', 'control');
  const { socket, closed, messages } = await connect(url);
  socket.send(HANDSHAKE + join('control', '0'));
  await expect.poll(messages).toHaveLength(2);
  socket.pause();

  // Twice the limit, all of which the system's own buffers would take in.
  const bytesOf = (received) => received.map(frame).join('').length;
  const asSent = (event) => ({ type: 1, target: 'Event', arguments: [event] });
  for (let sent = 50; bytesOf(reader.events.map(asSent)) < 2 * LIMITS.hubBacklogBytes; sent += 50) {
    await transact(services, SYSTEM, async (change) => {
      const record = await change.record({
        kind: 'control.changed',
        target: { type: 'test', id: 'x' },
        action: 'flood',
      });
      for (let count = 0; count < 50; count++)
        change.announce(record, { kind: 'case.updated', case_id: 'x'.repeat(2000) }, ['control']);
    });
    await expect.poll(() => reader.events.length, { interval: 5 }).toBeGreaterThanOrEqual(sent);
  }

  socket.resume();
  expect(await closed).toBe(1006);
  expect(bytesOf(messages())).toBeLessThan(1.1 * LIMITS.hubBacklogBytes);
  expect(reader.connection.state).toBe('Connected');
  // Large events make this quick, and are outside their contract.
  await stop({ check: false });
});
