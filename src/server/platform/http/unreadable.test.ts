import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { startTestServer } from '#server/testing/test-server.ts';

it('names the limit on the address and headers', async () => {
  const { as } = await startTestServer();
  expect((await as('engineer').get(`/cases?q=${'x'.repeat(17_000)}`)).body).toMatchObject({
    status: 431,
    detail: expect.stringContaining('16 KiB'),
  });
});

it('answers what is not HTTP with a problem', async () => {
  const { hostname, port } = new URL((await startTestServer()).url);
  const answer = await text(connect(port, hostname).end('hello\r\n\r\n'));
  expect(answer).toMatch(/^HTTP\/1.1 400 /);
  expect(JSON.parse(answer.split('\r\n\r\n')[1])).toMatchObject({ code: 'invalid_request' });
});
