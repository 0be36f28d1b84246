import { expect, it } from 'vitest';
import { startTestServer } from '#server/testing/test-server.ts';
import { createAgent } from './index.ts';

const wanted = { module: 'support', title: 'Once only' };

it('retries a lost reply with the same key', async () => {
  const { url, as } = await startTestServer();
  await as('admin').run('/mock/switches', { fail_next: 'reply' });
  const keys = [];
  const watched = (request) => (keys.push(request.headers.get('Idempotency-Key')), fetch(request));
  await createAgent({ url, token: 'demo-agent', fetch: watched }).openCase(wanted);
  expect(keys).toEqual([keys[0], keys[0]]);
  expect((await as('agent').read('/cases')).items).toHaveLength(1);
});

it('picks a named run up where it stopped', async () => {
  const { url, decide } = await startTestServer();
  async function run() {
    const agent = createAgent({ url: `${url}/`, token: 'demo-agent', runId: 'nightly 7' });
    const gate = await agent.openGate((await agent.openCase(wanted)).id, { packet: { title: 'Go?' } });
    return agent.waitForDecision(gate.id, { seconds: 0 });
  }
  const pending = await run();
  await decide('approver', pending);
  expect(await run()).toMatchObject({ id: pending.id, state: 'approved' });
});

it('throws a refusal with its code, and names a server that is gone', async () => {
  const { url, stop } = await startTestServer();
  const agent = createAgent({ url, token: 'demo-agent', retryForMs: 0 });
  await expect(agent.getCase('CS-404')).rejects.toMatchObject({ status: 404, code: 'not_found' });
  await stop();
  await expect(agent.getCase('CS-1')).rejects.toThrow(`cannot be reached at ${url}`);
});
