import { expect, it } from 'vitest';
import { settingShape } from './testing/proposals.ts';
import { startWriteServer } from './testing/write-server.ts';

const holder = settingShape('policies', 'holder');
const inboxOf = async (client) => (await client.read('/inbox')).items;

it('brings a rolled-back write back to each of its approvers, until each has dismissed it', async () => {
  const { as, propose, decideGate, outcomeOf, putRule, sql } = await startWriteServer();
  await putRule('gate', { approvals: 2 });
  const write = await propose(holder, { id: 1041, value: 'Ada' });
  await decideGate(write.gate_id);
  sql(`update policies set holder = 'Someone else' where id = 1041`);
  await decideGate(write.gate_id, 'approve', 'approver2');
  const { state, reason } = await outcomeOf(write);
  expect(state).toBe('rolled_back');

  const told = {
    title: 'Approved, but did not land: Correct the record',
    notice: {
      text: `${write.id} was rolled back, and changed nothing. ${reason}`,
      link: { path: `/gates/writes/${write.id}` },
    },
  };
  const inboxes = () => Promise.all(['approver', 'approver2', 'lead'].map((each) => inboxOf(as(each))));
  expect(await inboxes()).toMatchObject([[told], [told], []]);
  const [{ id, row_version, artefact_hash }] = await inboxOf(as('approver'));
  await as('approver').run(`/inbox/${id}/decide`, { decision: 'dismiss', row_version, artefact_hash });
  expect(await inboxes()).toMatchObject([[], [told], []]);
});

it('says nothing of a write that landed, was rejected, or was never approved', async () => {
  const { as, act, caseId, propose, decideGate, outcomeOf } = await startWriteServer();
  const writes = [];
  for (const value of ['Ada', 'Bo', 'Cy']) writes.push(await propose(holder, { id: 1041, value }));
  await decideGate(writes[0].gate_id);
  await outcomeOf(writes[0]);
  await decideGate(writes[1].gate_id, 'reject');
  await act(caseId, 'cancel', { reason: 'Duplicate' });
  expect((await Promise.all(writes.map(outcomeOf))).map(({ state }) => state)).toEqual([
    'committed',
    'rejected',
    'withdrawn',
  ]);
  expect(await inboxOf(as('approver'))).toEqual([]);
});

it('tells of an approved write that was withdrawn while it waited', async () => {
  const { as, act, caseId, propose, decideGate } = await startWriteServer();
  const write = await propose(holder, { id: 1041, value: 'Ada' });
  await act(caseId, 'pause', { reason: 'Wait' });
  await decideGate(write.gate_id);
  await act(caseId, 'cancel', { reason: 'Duplicate' });
  expect(await inboxOf(as('approver'))).toMatchObject([
    { notice: { text: expect.stringContaining(`${write.id} was withdrawn before it ran`) } },
  ]);
});

it('gives one notice for a batch, however many of its writes fail', async () => {
  const { as, propose, approveShape, outcomeOf, sql } = await startWriteServer();
  const { shape } = await approveShape(settingShape('covers', 'excess'));
  const ids = sql('select id from covers order by id limit 3').map(({ id }) => id);
  const writes = [];
  for (const id of ids) writes.push(await propose(shape.name, { id, value: '1.00' }));
  sql(`update covers set excess = '2.00' where id in (${ids[0]}, ${ids[2]})`);
  const [{ id, row_version, artefact_hash }] = await inboxOf(as('approver'));
  await as('approver').run(`/inbox/${id}/decide`, { decision: 'approve', row_version, artefact_hash });
  await Promise.all(writes.map(outcomeOf));
  expect(await inboxOf(as('approver'))).toMatchObject([
    {
      title: '2 of 3 released writes did not land: Set the excess of one row',
      notice: {
        text: expect.stringMatching(`^${writes[0].id} was rolled back.*\n${writes[2].id} was rolled back`),
      },
    },
  ]);
});
