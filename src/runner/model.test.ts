import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, it, onTestFinished } from 'vitest';
import { startProvider } from '#server/authoring/studio/testing/studio.ts';
import { askModel } from './model.ts';
import { OWN_ACTIONS } from './tools.ts';

const QUESTION = {
  system: 'Be brief.',
  tools: OWN_ACTIONS,
  model: { max_output_tokens: 50 },
  transcript: [
    { role: 'user', text: 'Go' },
    { role: 'assistant', text: '', calls: [{ id: 'a', name: 'ask', arguments: { text: 'Which?' } }] },
    { role: 'tool', id: 'a', name: 'ask', text: 'That one' },
  ],
};
const ask = (settings) =>
  askModel({ MODEL: 'm', MODEL_TIMEOUT_S: 60, ...settings }, QUESTION, new AbortController().signal);

it('sends max_completion_tokens, and max_tokens to a provider that does not know it', async () => {
  const refusal = Object.assign(new Error('Unrecognized request argument supplied: max_completion_tokens'), {
    statusCode: 400,
  });
  const { env, requests } = await startProvider((request) =>
    request.max_tokens ? 'Hello' : Promise.reject(refusal),
  );
  expect((await ask({ MODEL_URL: env.COUNTERSIGN_MODEL_URL })).text).toBe('Hello');
  expect(requests.map((request) => [request.max_completion_tokens, request.max_tokens])).toEqual([
    [50, undefined],
    [undefined, 50],
  ]);
});

it("speaks Anthropic's Messages API", async () => {
  const message = (stop_reason, content = []) => [
    200,
    {
      type: 'message',
      id: 'm1',
      role: 'assistant',
      model: 'm',
      content,
      stop_reason,
      usage: { input_tokens: 12, output_tokens: 3 },
    },
  ];
  const error = (status, type, text) => [status, { type: 'error', error: { type, message: text } }];
  const replies = [
    message('tool_use', [{ type: 'tool_use', id: 'toolu_1', name: 'fail', input: { text: 'No' } }]),
    message('max_tokens'),
    message('refusal'),
    error(429, 'rate_limit_error', 'Too fast for key-123'),
    error(400, 'invalid_request_error', 'prompt is too long: 210000 tokens > 200000 maximum'),
  ];
  const seen = [];
  const provider = createServer(async (request, response) => {
    seen.push({ url: request.url, key: request.headers['x-api-key'], ...(await json(request)) });
    const [status, body] = replies.shift();
    response
      .writeHead(status, {
        'Content-Type': 'application/json',
        ...(status === 429 && { 'Retry-After': '7' }),
      })
      .end(JSON.stringify(body));
  }).listen(0, '127.0.0.1');
  onTestFinished(() => provider.close().closeAllConnections());
  await once(provider, 'listening');
  const next = () =>
    ask({
      MODEL_URL: `http://127.0.0.1:${provider.address().port}/v1`,
      MODEL_API: 'anthropic',
      MODEL_KEY: 'key-123',
    });

  expect(await next()).toMatchObject({
    ending: 'whole',
    input_tokens: 12,
    output_tokens: 3,
    calls: [{ id: 'toolu_1', name: 'fail', arguments: { text: 'No' } }],
  });
  expect(seen[0]).toMatchObject({
    url: '/v1/messages',
    key: 'key-123',
    max_tokens: 50,
    messages: [
      {},
      { content: [{ type: 'tool_use' }] },
      { content: [{ type: 'tool_result', tool_use_id: 'a' }] },
    ],
  });
  expect([(await next()).ending, (await next()).ending]).toEqual(['cut_off', 'refused']);
  await expect(next()).rejects.toMatchObject({
    message: expect.stringContaining('for [secret]'),
    details: { retryAfterMs: 7000 },
  });
  await expect(next()).rejects.toMatchObject({ details: { isTooLong: true } });
});
