import { expect, test } from 'vitest';
import { SYSTEM } from '#server/platform/context.ts';
import { COUNT_UP_TO } from '#server/platform/paging.ts';
import { transact } from '#server/platform/transact.ts';
import { settingShape } from '#server/change/writes/testing/proposals.ts';
import { startWriteServer } from '#server/change/writes/testing/write-server.ts';
import { addToInbox } from './items.ts';
import { notify, settleNotices } from './notices.ts';

async function setUp() {
  const server = await startWriteServer();
  const idOf = async (persona) => (await server.as(persona).read('/me')).id;
  const inbox = async (persona) => (await server.as(persona).read('/inbox')).items;
  const change = (work) => transact(server.services, SYSTEM, work);
  const link = { path: '/cases', label: 'Open it' };
  const tell = (to, fields = {}) =>
    change((it) => notify(it, { to, about: 'X-1', title: 'Look', link, ...fields }));
  const dismiss = (persona, { id, row_version, artefact_hash }) =>
    server.as(persona).post(`/inbox/${id}/decide`, { decision: 'dismiss', row_version, artefact_hash });
  return { ...server, idOf, inbox, change, tell, dismiss };
}

test('keeps a notice for its one reader until it is dismissed, replaced or dealt with', async () => {
  const { idOf, inbox, change, tell, dismiss } = await setUp();
  const to = [await idOf('approver'), await idOf('agent'), await idOf('customer')];
  await tell(to, { title: 'First' });
  await tell(to, { title: 'Second', text: 'Why', otherwise: 'engineer' });
  const [notice, ...others] = await inbox('approver');
  expect(notice).toMatchObject({ kind: 'notice', title: 'Second', notice: { about: 'X-1', text: 'Why' } });
  expect([...others, ...(await inbox('approver2')), ...(await inbox('engineer'))]).toEqual([]);

  expect((await dismiss('approver2', notice)).body.code).toBe('not_addressed');
  expect((await dismiss('approver', notice)).body.state).toBe('settled');
  expect(await inbox('approver')).toEqual([]);

  await tell([await idOf('agent')], { otherwise: 'engineer' });
  expect(await inbox('engineer')).toHaveLength(1);
  await change((it) => settleNotices(it, 'X-1'));
  expect(await inbox('engineer')).toEqual([]);
});

test('puts the items of an urgent case before older and riskier ones, across pages', async () => {
  const { as, openCase, openGate } = await setUp();
  const risky = await openGate({ packet: { title: 'Correct it', risk: 'high' } });
  const urgent = await openGate(
    { packet: { title: 'Correct it', risk: 'low' } },
    (await openCase({ priority: 'urgent' })).id,
  );
  const first = await as('approver').read('/inbox?limit=1');
  const second = await as('approver').read(`/inbox?limit=1&cursor=${encodeURIComponent(first.next)}`);
  expect([...first.items, ...second.items]).toMatchObject([
    { id: urgent.id, urgent: true },
    { id: risky.id, urgent: false },
  ]);
});

test('gives the notice of someone who has left to all who hold their role', async () => {
  const { as, inbox, tell } = await setUp();
  await tell(['approver']);
  const { row_version } = await as('admin').read('/control/roles/approver');
  await as('admin').run('/control/roles/approver/access', { row_version, disabled: true });
  expect(await inbox('approver2')).toMatchObject([{ title: 'Look' }]);
});

test('tells whoever asked for a revert what became of it', async () => {
  const { as, inbox, propose, decideGate, outcomeOf } = await setUp();
  const write = await propose(settingShape('policies', 'holder'), { id: 1031, value: 'Someone' });
  await decideGate(write.gate_id);
  async function revert(decision) {
    const { row_version } = await outcomeOf(write);
    const asked = await as('engineer').run(`/writes/${write.id}/revert`, {
      row_version,
      reason: 'Wrong row',
    });
    await decideGate(asked.gate_id, decision);
    await outcomeOf(asked);
    return inbox('engineer');
  }
  expect(await revert('reject')).toMatchObject([
    {
      title: `Rejected: Revert ${write.id}: Correct the record`,
      notice: { text: expect.stringContaining('Not this') },
    },
  ]);
  expect(await revert('approve')).toMatchObject([{ title: `Done: Revert ${write.id}: Correct the record` }]);
});

test('tells a person, and no agent, what became of their gate or question', async () => {
  const { as, inbox, caseId, openGate, decide, act } = await setUp();
  await decide('approver', await openGate(), 'reject', 'No');
  const gate = await as('engineer').run(`/cases/${caseId}/gates`, { packet: { title: 'Deploy' } });
  await decide('approver', gate, 'request_changes', 'Say when');
  const post = (persona, kind, payload) => as(persona).run(`/cases/${caseId}/messages`, { kind, payload });
  const { question_id } = await post('engineer', 'question', { text: 'Which day?' });
  await post('lead', 'answer', { text: 'Monday', question_id });
  expect(await inbox('engineer')).toMatchObject([
    { title: 'Changes requested: Deploy', notice: { text: 'Say when' } },
    { title: 'Answered: Which day?', notice: { text: 'Monday' } },
  ]);

  const { row_version } = await as('engineer').read(`/gates/${gate.id}`);
  await as('engineer').run(`/gates/${gate.id}/revise`, {
    row_version,
    packet: { title: 'Deploy on Monday' },
  });
  expect(await inbox('engineer')).toHaveLength(1);
  await act(caseId, 'close');
  expect(await inbox('engineer')).toEqual([]);
});

test('withdraws all that a retired agent asked for, and tells the owner of its case', async () => {
  const { as, inbox, caseId, act, openGate, propose } = await setUp();
  await act(caseId, 'assign', { owner_id: 'engineer' });
  const gate = await openGate({}, caseId);
  const write = await propose(settingShape('policies', 'holder'), { id: 1031, value: 'Someone' });
  await as('agent').run(`/cases/${caseId}/messages`, { kind: 'question', payload: { text: 'Which?' } });
  const handover = { to_module: 'development', what: 'Fix it', why: 'It is code', done_means: ['Fixed'] };
  await as('agent').run(`/cases/${caseId}/handovers`, handover);

  const entry = `/control/register/${(await as('agent').read('/me')).id}`;
  await as('admin').run(`${entry}/actions`, {
    action: 'retire',
    row_version: (await as('admin').read(entry)).row_version,
  });
  expect((await as('approver').read(`/gates/${gate.id}`)).state).toBe('expired');
  expect((await as('approver').read(`/writes/${write.id}`)).state).toBe('withdrawn');
  expect([...(await inbox('approver')), ...(await inbox('lead'))]).toEqual([]);
  expect(await inbox('engineer')).toMatchObject([{ title: expect.stringContaining('was retired') }]);
  await act(caseId, 'assign', { agent_id: 'dev-agent' });
  expect(await inbox('engineer')).toEqual([]);
});

test('gives the same first page of a queue that has grown too long to count', async () => {
  const { as, change, advanceClock } = await setUp();
  const add = (ids, fields = {}) =>
    change(async (it) => {
      for (const id of ids)
        await addToInbox(it, {
          id,
          kind: 'exception',
          role: 'approver',
          title: id,
          row_version: 1,
          artefact_hash: '0'.repeat(64),
          ...fields,
        });
    });
  const firstPage = async () => {
    const { items, total } = await as('approver').read('/inbox?limit=2');
    return [items.map(({ id }) => id), total];
  };
  await add(['X-1'], { assignee_id: 'approver2' });
  await add(['X-2'], { assignee_id: 'approver' });
  await add(['X-3']);
  expect(await firstPage()).toEqual([['X-2', 'X-3'], 2]);
  await advanceClock(60);
  await add(Array.from({ length: COUNT_UP_TO }, (_, index) => `Y-${index}`));
  expect(await firstPage()).toEqual([['X-2', 'X-3'], COUNT_UP_TO]);
});
