import { expect, it } from 'vitest';
import { requestSteps } from '#server/outcome/requests/testing/requests.ts';
import { readerFor } from '#server/platform/context.ts';
import { startTestServer } from '#server/testing/test-server.ts';
import { inheritsReads } from './inherited-reads.ts';

const REQUEST = {
  to_module: 'development',
  what: 'Fix the date',
  why: 'It is code',
  done_means: ['It renews'],
};
const REPORT = {
  result: 'done',
  summary: 'Fixed',
  proof_level: 'dry_run',
  revert_path: 'Deploy the last release',
  done_means: [{ id: 'item-1', met: true }],
};
const ACCEPT = { decision: 'accept', predicted_minutes: 90, agent_id: 'dev-agent' };

async function start() {
  const server = await startTestServer();
  const { as, openCase } = server;
  const read = ({ id }) => as('agent').read(`/handovers/${id}`);
  const ask = async (fields, from) =>
    as('agent').run(`/cases/${(from ?? (await openCase())).id}/handovers`, { ...REQUEST, ...fields });
  const answer = async (persona, { id, row_version, artefact_hash }, decision) =>
    (await as(persona).post(`/inbox/${id}/decide`, { row_version, artefact_hash, ...decision })).body;
  async function accepted(fields, from) {
    const asked = await ask(fields, from);
    await answer('lead', asked, ACCEPT);
    return read(asked);
  }
  const report = async (persona, { id, row_version }, edits) =>
    (await as(persona).post(`/handovers/${id}/complete`, { ...REPORT, row_version, ...edits })).body;
  /** A verifier reports on the sub-case, whose agent has claimed that it is done. */
  async function check({ sub_case }, observed_value) {
    const path = `/cases/${sub_case.id}`;
    if (!(await as('dev-agent').read(`${path}/verdict`)).claim)
      await as('dev-agent').run(`${path}/claims`, { claimed_outcome: 'It renews' });
    const evidence = { check_type: 'test_run', target: 'suite', expected: true, observed_value };
    await as('verifier').run(`${path}/evidence`, evidence);
    await server.services.jobs.settle();
  }
  const notices = async (persona) =>
    (await as(persona).read('/inbox')).items
      .filter(({ kind }) => kind === 'notice')
      .map(({ title }) => title);
  return { ...server, read, ask, answer, accepted, report, check, notices };
}

it.each([
  ['support', 'development'],
  ['development', 'support'],
])('goes from %s to %s and back, and leaves closure to the requester', async (module, to_module) => {
  const { as, openCase, act, ask, answer, read, report, records } = await start();
  const parent = await openCase({ module, customer_id: 'alder', priority: 'high' });
  const paper = await as('agent').run(`/cases/${parent.id}/papers`, {
    title: 'Log',
    markdown: 'invalid date',
  });
  const asked = await ask({ to_module, paper_ids: [paper.id] }, parent);
  expect((await as('engineer').read('/inbox')).items).toContainEqual(
    expect.objectContaining({ id: asked.id, kind: 'handover' }),
  );

  expect((await answer('approver', asked, ACCEPT)).status).toBe(403);
  expect((await answer('lead', asked, { decision: 'accept' })).code).toBe('estimate_required');
  expect((await answer('lead', { ...asked, artefact_hash: '0'.repeat(64) }, ACCEPT)).status).toBe(409);
  const raced = await Promise.all([answer('lead', asked, ACCEPT), answer('engineer', asked, ACCEPT)]);
  expect(raced.map(({ state, code }) => state ?? code).sort()).toEqual(['handover_answered', 'settled']);

  const handover = await read(asked);
  const sub = await as('engineer').read(`/cases/${handover.sub_case.id}`);
  expect(sub).toMatchObject({ module: to_module, parent_id: parent.id, priority: 'high', customer: null });
  expect((await as('engineer').read(`/papers?case_id=${sub.id}`)).items).toMatchObject([{ id: paper.id }]);
  for (const { id } of [parent, sub]) expect((await act(id, 'close')).body.code).toBe('handover_under_way');

  expect((await report('agent', handover)).code).toBe('not_assigned');
  const faults = [
    [{ done_means: [] }, 'done_means_unchecked'],
    [{ done_means: [{ id: 'item-1', met: false }] }, 'done_means_unmet'],
    [{ changes: [{ text: 'Deployed', write_ids: ['WR-999'] }] }, 'unknown_reference'],
  ];
  for (const [edits, rule] of faults)
    expect((await report('dev-agent', handover, edits)).errors[0].rule).toBe(rule);

  const waiting = as('agent').read(`/handovers/${asked.id}?wait=30`);
  await report('dev-agent', handover);
  expect(await waiting).toMatchObject({ state: 'completed', packet: { completion: { summary: 'Fixed' } } });
  expect((await act(sub.id, 'close')).body.state).toBe('closed');
  expect((await as('engineer').read(`/cases/${parent.id}`)).state).toBe('open');
  expect((await act(parent.id, 'close')).body.state).toBe('closed');
  const kinds = (await records()).map(({ kind }) => kind).filter((kind) => kind.startsWith('handover.'));
  expect(kinds).toEqual(['handover.requested', 'handover.answered', 'handover.completed']);
});

it('never hangs: it is rejected, expires, is withdrawn, or ends with either case', async () => {
  const { as, act, ask, answer, accepted, read, advanceClock } = await start();
  const rejected = await ask();
  expect((await answer('lead', rejected, { decision: 'reject' })).code).toBe('reason_required');
  await answer('lead', rejected, { decision: 'reject', reason: 'It is a setting' });
  expect((await read(rejected)).packet.response).toMatchObject({
    decision: 'rejected',
    reason: 'It is a setting',
  });

  const [expired, orphaned] = [await ask({ expires_in_s: 60 }), await ask()];
  const [withdrawn, dropped] = [await accepted(), await accepted()];
  await advanceClock(61);
  expect((await answer('lead', expired, ACCEPT)).detail).toBe(`${expired.id} is expired.`);
  await act(orphaned.case.id, 'close');
  await as('agent').run(`/handovers/${withdrawn.id}/withdraw`, {
    row_version: withdrawn.row_version,
    reason: 'Solved',
  });
  await act(dropped.sub_case.id, 'cancel', { reason: 'No time' });

  const ends = await Promise.all([expired, orphaned, withdrawn, dropped].map(read));
  expect(ends.map(({ state }) => state)).toEqual(['expired', 'withdrawn', 'withdrawn', 'completed']);
  expect([ends[0].packet.response.decision, ends[3].packet.completion.result]).toEqual(['expired', 'failed']);
  expect((await as('engineer').read('/inbox')).items.filter(({ kind }) => kind === 'handover')).toEqual([]);
});

it('refuses its own module, a foreign paper, and an answer by whoever asked', async () => {
  const { as, openCase, answer } = await start();
  const [{ id }, other] = [await openCase(), await openCase()];
  const foreign = await as('agent').run(`/cases/${other.id}/papers`, { title: 'Log', markdown: 'x' });
  const ask = async (fields) =>
    (await as('engineer').post(`/cases/${id}/handovers`, { ...REQUEST, ...fields })).body;
  expect((await ask({ to_module: 'support' })).code).toBe('same_module');
  expect((await ask({ case_type: 'data-fix' })).code).toBe('unknown_case_type');
  expect((await ask({ paper_ids: [foreign.id] })).code).toBe('unknown_paper');
  expect((await answer('engineer', await ask(), ACCEPT)).code).toBe('own_request');
});

it('lends only reads, only to the agent of the sub-case, and only while the work lasts', async () => {
  const { services, accepted, report } = await start();
  const [lent, plain] = [await accepted({ inherit_reads: true }), await accepted()];
  const { grants } = lent.packet.request.inherits;
  expect(grants).toContainEqual({ connector: 'policy-db', operation: 'read', effect: 'read' });
  const may = ({ sub_case }, operation, agentId = 'dev-agent') =>
    inheritsReads(readerFor(services), {
      caseId: sub_case.id,
      agentId,
      connector: 'policy-db',
      operations: [operation],
    });

  const answers = [
    may(lent, 'read'),
    may(lent, 'update'),
    may(lent, 'read', 'config-agent'),
    may(plain, 'read'),
  ];
  expect(await Promise.all(answers)).toEqual([true, false, false, false]);
  await report('dev-agent', lent);
  expect(await may(lent, 'read')).toBe(false);
});

it('tells whoever asked how it ended, and the owner of a sub-case that it is no longer wanted', async () => {
  const { as, openCase, act, ask, answer, accepted, report, notices, advanceClock } = await start();
  const owned = () => openCase({ owner_id: 'engineer' });
  const rejected = await as('engineer').run(`/cases/${(await openCase()).id}/handovers`, REQUEST);
  await answer('lead', rejected, { decision: 'reject', reason: 'It is a setting' });
  await report('dev-agent', await accepted({}, await owned()));
  await ask({ expires_in_s: 60 }, await owned());
  await advanceClock(61);
  await expect
    .poll(() => notices('engineer'))
    .toEqual([
      'Development rejected: Fix the date',
      'Development reports done: Fix the date',
      'Development did not answer in time: Fix the date',
    ]);
  await act(rejected.case.id, 'close');
  expect(await notices('engineer')).toHaveLength(2);

  const unwanted = await accepted();
  await act(unwanted.case.id, 'cancel', { reason: 'Solved' });
  expect(await notices('lead')).toEqual(['Support no longer needs: Fix the date']);
});

it('records a withdrawal as no completion', async () => {
  const { as, accepted, records } = await start();
  const { id, row_version } = await accepted();
  await as('agent').run(`/handovers/${id}/withdraw`, { row_version, reason: 'Solved' });
  expect((await records()).findLast(({ kind }) => kind.startsWith('handover.'))).toMatchObject({
    kind: 'handover.answered',
    action: { requested: 'withdraw', actual: 'withdrawn' },
  });
});

it('takes no report of done against a refuted claim, whichever of the two comes first', async () => {
  const { openCase, act, accepted, read, report, check, notices } = await start();
  const early = await accepted();
  await check(early, false);
  expect((await report('dev-agent', early)).code).toBe('verdict_blocks');
  await report('dev-agent', early, { result: 'failed', done_means: [{ id: 'item-1', met: false }] });
  expect((await act(early.case.id, 'close')).body.state).toBe('closed');

  const late = await accepted({}, await openCase({ owner_id: 'engineer' }));
  await report('dev-agent', late);
  await check(late, false);
  expect((await read(late)).sub_case_claim).toBe('refuted');
  expect(await notices('engineer')).toEqual(['Reported done, but refuted: Fix the date']);
  expect((await act(late.case.id, 'close')).body.code).toBe('sub_case_in_doubt');
  await check(late, true);
  expect(await notices('engineer')).toEqual(['Development reports done: Fix the date']);
  expect((await act(late.case.id, 'close')).body.state).toBe('closed');
});

it('puts no work to its customer while a sub-case’s report of done is refuted', async () => {
  const server = await start();
  const request = await requestSteps(server);
  await request.take();
  await request.assign();
  const handover = await server.accepted({}, { id: request.caseId });
  await server.report('dev-agent', handover);
  await server.check(handover, false);
  expect((await request.ask()).body.code).toBe('sub_case_in_doubt');
  await server.check(handover, true);
  expect((await request.ask()).status).toBe(201);
});

it('lets nobody store another packet over the one that was accepted', async () => {
  const { as, accepted } = await start();
  const { id, case: from, packet, paper } = await accepted();
  const document = { ...packet, request: { ...packet.request, what: 'Something else' } };
  const { body } = await as('agent').post(`/cases/${from.id}/papers`, { key: id.toLowerCase(), document });
  expect(body.code).toBe('paper_of_handover');
  expect((await as('agent').read(`/papers/${paper.paper_id}`)).hash).toBe(paper.hash);
});

it('is restored by a reopening, unless someone withdrew it', async () => {
  const { as, act, ask, answer, accepted, read, report } = await start();
  const endAndReopen = async ({ id }, action = 'cancel') => {
    expect((await act(id, action, { reason: 'By mistake' })).status).toBe(200);
    await act(id, 'reopen', { reason: 'Still needed' });
  };
  const [unanswered, byParent, bySubCase, reported, withdrawn] = [
    await ask(),
    ...(await Promise.all([accepted(), accepted(), accepted(), accepted()])),
  ];
  await report('dev-agent', reported);
  await as('agent').run(`/handovers/${withdrawn.id}/withdraw`, {
    row_version: withdrawn.row_version,
    reason: 'Solved',
  });
  for (const handover of [unanswered, byParent, withdrawn]) await endAndReopen(handover.case);
  await endAndReopen(bySubCase.sub_case);
  await endAndReopen(reported.sub_case, 'close');

  const now = await Promise.all([unanswered, byParent, bySubCase, reported, withdrawn].map(read));
  expect(now.map(({ state }) => state)).toEqual([
    'requested',
    'accepted',
    'accepted',
    'accepted',
    'withdrawn',
  ]);
  expect(now.filter(({ packet }) => packet.completion)).toEqual([]);
  const waiting = (await as('lead').read('/inbox')).items.find(({ id }) => id === unanswered.id);
  expect((await answer('lead', waiting, ACCEPT)).state).toBe('settled');
  expect((await report('dev-agent', now[2])).state).toBe('completed');
  await endAndReopen(bySubCase.case, 'close');
  expect((await read(bySubCase)).state).toBe('completed');
});
