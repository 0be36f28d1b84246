import { once } from 'node:events';
import { get } from 'node:http';
import Fastify from 'fastify';
import { expect, it } from 'vitest';
import { sendProblem } from './errors.ts';

it.each([
  ['runs on', false, ['request failed']],
  ['has shut down', true, []],
])('a request fails after its caller left, and the server %s', async (_, shutsDown, logged) => {
  const lines = [];
  const stream = { write: (line) => lines.push(JSON.parse(line).msg) };
  const app = Fastify({ logger: { level: 'error', stream } }).setErrorHandler(sendProblem);
  let fail;
  app.get('/', () => new Promise((_, reject) => (fail = reject)));
  const caller = get(await app.listen({ host: '127.0.0.1', port: 0 })).on('error', () => {});
  const [{ socket }] = await once(app.server, 'request');
  caller.destroy();
  await once(socket, 'close');
  if (shutsDown) await app.close();

  fail(new Error('The store is closed.'));
  await new Promise(setImmediate);
  await app.close();
  expect(lines).toEqual(logged);
});
