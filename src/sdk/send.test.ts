import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, it, onTestFinished } from 'vitest';
import { sendByHttp, wholeResponse } from './send.ts';

/** Redirects as its query says, or else answers with what it was sent, after a BOM. */
async function startEcho() {
  const server = createServer(async (request, response) => {
    const { method, headers } = request;
    const body = await text(request);
    const { status, to } = Object.fromEntries(new URL(request.url, 'http://127.0.0.1').searchParams);
    if (to) return response.writeHead(Number(status), { Location: to }).end();
    const seen = { method, body, token: headers.authorization, length: headers['content-length'] };
    response.end(`\uFEFF${JSON.stringify(seen)}`);
  }).listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

it.each([301, 302, 303, 307, 308])(
  'follows a %i as fetch does, to its own origin and to another',
  async (status) => {
    const [first, other] = [await startEcho(), await startEcho()];
    const sent = { method: 'POST', headers: { authorization: 'Bearer secret' }, body: '{"name":"Zoë"}' };
    for (const to of ['/moved', `${other}/moved`]) {
      const url = `${first}/?${new URLSearchParams({ status, to })}`;
      const answer = await wholeResponse(await sendByHttp({ url, ...sent })).json();
      expect(answer).toEqual(await (await fetch(url, sent)).json());
      expect(answer.token).toBe(to === '/moved' ? 'Bearer secret' : undefined);
    }
  },
);

it('sends a body of any size, and ends when its signal does', async () => {
  const sent = { url: await startEcho(), method: 'POST', headers: {}, body: 'a'.repeat(11 * 2 ** 20) };
  expect((await wholeResponse(await sendByHttp(sent)).json()).length).toBe(String(sent.body.length));
  const ending = new AbortController();
  const ended = sendByHttp({ ...sent, signal: ending.signal });
  ending.abort();
  await expect(ended).rejects.toMatchObject({ name: 'AbortError' });
});
