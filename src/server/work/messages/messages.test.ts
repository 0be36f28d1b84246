import { expect, it } from 'vitest';
import { createAgent } from '#sdk/index.ts';
import { startTestServer } from '#server/testing/test-server.ts';

async function asked(question = {}) {
  const server = await startTestServer();
  const agent = createAgent({ url: server.url, token: 'demo-agent' });
  const { id } = await server.openCase();
  const questionId = await agent.ask(id, { text: 'Which policy?', ...question });
  return { ...server, agent, caseId: id, questionId };
}

it('takes a question to the Inbox, and its one answer back to the agent', async () => {
  const { as, agent, questionId } = await asked();
  const waiting = agent.waitForAnswer(questionId);
  const [{ id, row_version, artefact_hash }] = (await as('engineer').read('/inbox')).items;
  const answer = (persona, text) =>
    as(persona).post(`/inbox/${id}/decide`, { decision: 'answer', answer: text, row_version, artefact_hash });

  expect((await answer('approver', 'x')).body.required_role).toBe('engineer');
  expect((await answer('engineer', 'POL-10432')).body.state).toBe('settled');
  expect((await answer('lead', 'POL-1')).body.detail).toContain('Priya Raman has already answered');
  expect((await waiting).answer).toMatchObject({ text: 'POL-10432', by: { id: 'engineer' } });
});

it('lets no agent answer, and no answer cross cases', async () => {
  const { as, caseId, questionId, openCase } = await asked();
  const answer = (persona, id) =>
    as(persona).post(`/cases/${id}/messages`, {
      kind: 'answer',
      payload: { text: 'x', question_id: questionId },
    });
  expect((await answer('dev-agent', caseId)).status).toBe(403);
  expect((await answer('engineer', (await openCase()).id)).body.code).toBe('unknown_question');
  expect((await answer('engineer', caseId)).status).toBe(201);
});

it.each([
  ['expired', ({ advanceClock }) => advanceClock(601)],
  ['withdrawn', ({ act, caseId }) => act(caseId, 'close')],
])('releases the agent when its question is %s', async (state, end) => {
  const server = await asked({ expires_in_s: 600 });
  const waiting = server.agent.waitForAnswer(server.questionId);
  await end(server);
  expect(await waiting).toMatchObject({ state, answer: null });
  expect((await server.as('engineer').read('/inbox')).total).toBe(0);
});

it('lets no consult lead to another, however many replies lie between', async () => {
  const { agent, caseId } = await asked();
  const consult = { kind: 'consult', payload: { domain: 'support/experience', text: 'Seen before?' } };
  const first = await agent.post(caseId, consult);
  const advice = await agent.post(caseId, {
    kind: 'advice',
    in_reply_to: first.seq_no,
    payload: { text: 'Once.' },
  });
  await expect(agent.post(caseId, { ...consult, in_reply_to: advice.seq_no })).rejects.toMatchObject({
    code: 'consult_depth',
  });
});
