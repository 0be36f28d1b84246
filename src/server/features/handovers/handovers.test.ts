import { expect, it } from 'vitest';
import { readerFor } from '../../platform/context.ts';
import { startTestServer } from '../../testing/test-server.ts';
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
  return { ...server, read, ask, answer, accepted, report };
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
