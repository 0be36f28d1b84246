import { SUPPORT } from '#mock/studio/artefacts.ts';
import { scriptedAnswer } from '#mock/studio/script.ts';
import { sendByHttp } from '#sdk/send.ts';
import { startProvider, startStudio } from '#server/authoring/studio/testing/studio.ts';
import { USUAL_BUDGET, workCase } from '../runner.ts';

const TASK = { task: 'The premium on HM-1021 is wrong.' };

/** A server with a published profile `support` and a case for `demo-agent`. Only the runner's model gives `answer`. */
export async function startCase(answer = scriptedAnswer, { profile = {}, skills = [], fields = {} } = {}) {
  const server = await startStudio();
  const { as, url, create, release, releaseSet, decide } = server;
  async function publish(kind, content, input, oracle) {
    const id = await create(kind, content);
    await releaseSet({
      schema_version: 1,
      key: content.key,
      title: 'Basics',
      subject: { kind, key: content.key },
      cases: [{ id: 'one', input, oracle }],
    });
    await release(id, input);
    return id;
  }
  for (const skill of skills) await publish('skill_manifest', skill, { number: 'HM-1021' }, { passed: true });
  const profileId = await publish(
    'agent_profile',
    { ...SUPPORT, skills: skills.map(({ key }) => ({ key })), ...profile },
    TASK,
    { route: 'data_fix' },
  );
  const { id } = await server.openCase({ title: TASK.task, case_type: 'data-fix', ...fields });
  const { env, requests } = await startProvider(answer);
  const model = { MODEL_URL: env.COUNTERSIGN_MODEL_URL, MODEL: 'test-model', MODEL_TIMEOUT_S: 60 };
  const waiting = async (caseId = id) => (await as('engineer').read(`/cases/${caseId}`)).waiting_on;
  async function reply(itemId, text) {
    const { row_version, artefact_hash } = await as('engineer').read(`/inbox/${itemId}`);
    await as('engineer').run(`/inbox/${itemId}/decide`, {
      decision: 'answer',
      answer: text,
      row_version,
      artefact_hash,
    });
  }
  return {
    ...server,
    id,
    profileId,
    requests,
    waiting,
    reply,
    modelEnv: env,
    work: (options, caseId = id) =>
      workCase(caseId, {
        url,
        token: 'demo-agent',
        send: sendByHttp,
        model,
        budget: USUAL_BUDGET,
        signal: new AbortController().signal,
        ...options,
      }),
    cards: async (kind) =>
      (await as('engineer').read(`/cases/${id}/cards?kind=${kind}&limit=200`)).items.map(
        ({ payload }) => payload,
      ),
    isDue: async () => (await as('agent').read('/tasks')).case_ids.includes(id),
    status: async () => (await as('agent').get(`/cases/${id}/task`)).body.state?.status,
    /** Says yes to whatever the case waits for. */
    async oblige() {
      for (const item of await waiting())
        await (item.kind === 'question'
          ? reply(item.id, '388')
          : decide('approver', await as('approver').read(`/gates/${item.id}`)));
    },
  };
}

/** A model that gives these replies in turn, and then asks a question. */
export const inTurn =
  (...replies) =>
  () => {
    const reply = replies.shift() ?? { calls: [['ask', { text: 'What now?' }]] };
    return reply instanceof Error ? Promise.reject(reply) : Array.isArray(reply) ? { calls: [reply] } : reply;
  };

export const resultsIn = ({ messages }) =>
  messages.filter(({ role }) => role === 'tool').map(({ content }) => content);
