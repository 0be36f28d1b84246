import { expect, it } from 'vitest';
import { CAST } from '#mock/organisation.ts';
import { lastingShape, settingShape } from './change/writes/testing/proposals.ts';
import { startWriteServer } from './change/writes/testing/write-server.ts';
import { startTestServer } from './testing/test-server.ts';

it('judges a revised write afresh, and runs neither it nor its original when policy denies it', async () => {
  const { as, propose, decideGate, outcomeOf, sql } = await startWriteServer();
  const before = sql('select * from policies');
  const original = await propose(settingShape('policies', 'status'), { id: 1060, value: 'cancelled' });
  const where = [{ column: 'id', is: '=', value: 1060 }];
  const deletion = lastingShape([{ action: 'delete', table: 'policies', where }]);
  sql('delete from covers where policy_id = 1060');

  const denied = await propose(deletion, {}, { supersedes: original.id });
  expect(denied).toMatchObject({ state: 'refused', reason: expect.stringContaining('never deleted') });
  const revised = await propose(
    original.packet.shape,
    { id: 1060, value: 'lapsed' },
    { supersedes: original.id },
  );
  expect(revised.packet_hash).not.toBe(original.packet_hash);
  expect((await as('agent').read(`/gates/${original.gate_id}`)).state).toBe('superseded');
  expect((await decideGate(original.gate_id)).status).toBe(409);
  expect((await outcomeOf(original)).state).toBe('withdrawn');
  expect(sql('select * from policies')).toEqual(before);
});

it.each([
  ['one more row', "insert into covers values (1, 1001, 'Flood', null, '250.00')"],
  ['another row in place of one', 'update covers set id = 1 where id = 10012'],
])('changes nothing when %s has come to match since the packet was shown', async (_name, meanwhile) => {
  const { propose, decideGate, outcomeOf, sql } = await startWriteServer();
  const where = [{ column: 'policy_id', is: '=', value: 1001 }];
  const write = await propose(
    lastingShape([{ action: 'update', table: 'covers', values: { excess: '0.00' }, where, count: '2' }]),
  );
  sql(meanwhile);
  await decideGate(write.gate_id);

  expect(await outcomeOf(write)).toMatchObject({ state: 'rolled_back' });
  expect(sql("select * from covers where excess = '0.00'")).toEqual([]);
});

it("leaves nothing in the mock's Inboxes that its holder cannot settle", async () => {
  const { as } = await startTestServer({ stories: 'all' });
  const deciders = Object.keys(CAST).filter((persona) =>
    CAST[persona].roles.some((role) => ['approver', 'engineer', 'admin'].includes(role)),
  );
  const exits = [
    { decision: 'reject', reason: 'Not now.' },
    { decision: 'request_changes', reason: 'Not like this.' },
    { decision: 'take' },
    { decision: 'answer', answer: 'Go ahead.' },
    { decision: 'not_landed', reason: 'I looked.' },
  ];
  const stuck = [];
  const kinds = new Set();
  for (const persona of deciders) {
    for (const { id, kind } of (await as(persona).read('/inbox?limit=500')).items) {
      const refusals = [];
      for (const exit of exits) {
        const { state, row_version, artefact_hash } = await as(persona).read(`/inbox/${id}`);
        if (state === 'settled') break;
        const { body } = await as(persona).post(`/inbox/${id}/decide`, {
          ...exit,
          row_version,
          artefact_hash,
        });
        refusals.push(body.detail);
      }
      if ((await as(persona).read(`/inbox/${id}`)).state !== 'settled') stuck.push({ persona, id, refusals });
      kinds.add(kind);
    }
  }
  expect(stuck).toEqual([]);
  expect([...kinds]).toEqual(expect.arrayContaining(['gate', 'question', 'batch']));
});
