import { onTestFinished } from 'vitest';
import { hashJson } from '#core/json/hash.ts';
import { serveChatCompletions } from '#mock/studio/model-endpoint.ts';
import { startTestServer } from '#server/testing/test-server.ts';

/** Studio's steps over HTTP. Each acts on the artefact as it now is, unless its fields say otherwise. */
export async function startStudio(options = {}) {
  const server = await startTestServer(options);
  const { as } = server;
  const read = (id) => as('auditor').read(`/studio/artefacts/${id}`);
  const ended = (run) => as('auditor').read(`/studio/runs/${run.id}?wait=50`);

  async function post(persona, id, step, fields = {}) {
    const { row_version, draft } = await read(id);
    const hash = ['/approve', '/publish'].includes(step) && { artefact_hash: hashJson(draft?.content ?? {}) };
    return as(persona).post(`/studio/artefacts/${id}${step}`, { row_version, ...hash, ...fields });
  }
  async function must(...call) {
    const { status, body } = await post(...call);
    if (status >= 300) throw new Error(`${call[2]}: ${status} ${JSON.stringify(body)}`);
    return body;
  }

  const studio = {
    ...server,
    read,
    ended,
    post,
    must,
    find: async (kind, key) =>
      read((await as('auditor').read(`/studio/artefacts?kind=${kind}&key=${key}`)).items[0].id),
    create: async (kind, content) => (await as('engineer').run('/studio/artefacts', { kind, content })).id,
    save: (id, content, persona = 'engineer') => must(persona, id, '', { content }),
    tryIt: async (id, input) => ended(await must('engineer', id, '/try', { input })),
    evaluate: async (id) => ended(await must('engineer', id, '/evaluate')),
    async release(id, input) {
      await studio.tryIt(id, input);
      await studio.evaluate(id);
      await must('approver', id, '/approve');
      return must('admin', id, '/publish');
    },
    releaseSet: async (set) =>
      studio.release(await studio.create('eval_set', set), { case: set.cases[0].id }),
  };
  return studio;
}

/** A provider on loopback that answers as it is told to, and keeps what it was asked. */
export async function startProvider(answer) {
  const requests = [];
  const { url, close } = await serveChatCompletions((request) => {
    requests.push(request);
    return answer(request);
  });
  onTestFinished(close);
  return { requests, env: { COUNTERSIGN_MODEL_URL: url, COUNTERSIGN_MODEL: 'test-model' } };
}
