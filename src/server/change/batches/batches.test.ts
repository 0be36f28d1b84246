import { expect, it } from 'vitest';
import { hashJson } from '#core/json/hash.ts';
import { settingShape } from '../writes/testing/proposals.ts';
import { startWriteServer } from '../writes/testing/write-server.ts';

async function withHeld(ids) {
  const server = await startWriteServer();
  const { shape } = await server.approveShape(settingShape('covers', 'excess'));
  const hold = (id) => server.propose(shape.name, { id, value: '99.00' });
  const writes = [];
  for (const id of ids) writes.push(await hold(id));
  const changed = () => server.sql("select id from covers where excess = '99.00'").map(({ id }) => id);
  return { ...server, hold, writes, changed, path: `/batches/${writes[0].batch_id}` };
}

it('releases exactly the packets that the decision hashes, and strikes the rest', async () => {
  const { as, hold, writes, path, outcomeOf, changed } = await withHeld([10411, 10421]);
  const seen = await as('approver').read(path);
  const late = await hold(10431);
  const { row_version } = await as('approver').read(path);
  const decide = (more) =>
    as('approver').post(`${path}/decide`, {
      release: [writes[1].id],
      artefact_hash: hashJson([writes[1].packet_hash]),
      row_version,
      reason: 'Not agreed',
      ...more,
    });

  expect((await decide({ row_version: seen.row_version })).body.code).toBe('stale_version');
  expect((await decide({ release: [writes[0].id] })).body.code).toBe('stale_artefact');
  expect((await decide({ reason: undefined })).body.code).toBe('reason_required');
  expect((await decide()).body).toMatchObject({ state: 'decided', size: 3, released: 1 });
  expect((await decide()).body.code).toBe('batch_not_open');

  const outcomes = await Promise.all([...writes, late].map(outcomeOf));
  expect(outcomes.map(({ state }) => state)).toEqual(['rejected', 'committed', 'rejected']);
  expect(changed()).toEqual([10421]);
  expect((await hold(10411)).batch_id).not.toBe(late.batch_id);
});

it("is decided whole from the Inbox, but never by a write's own author", async () => {
  const { as, caseId, writes, outcomeOf, changed } = await withHeld([10411]);
  const own = await as('lead').run(`/cases/${caseId}/writes`, {
    title: 'x',
    why: 'y',
    shape: 'set-excess',
    parameters: { id: 10421, value: '99.00' },
  });
  const { id, row_version, artefact_hash } = await as('approver').read(`/inbox/${own.batch_id}`);
  const approve = (persona) =>
    as(persona).post(`/inbox/${id}/decide`, { decision: 'approve', row_version, artefact_hash });
  expect((await approve('lead')).body.code).toBe('own_request');
  expect((await approve('approver')).body.state).toBe('settled');
  await Promise.all([...writes, own].map(outcomeOf));
  expect(changed()).toEqual([10411, 10421]);
});

it('tells the slower of two approvers that the write they struck has run', async () => {
  const { as, writes, path, outcomeOf } = await withHeld([10411, 10421]);
  const [first, second] = writes;
  const { id, row_version } = await as('approver').read(path);
  const releaseOnly = (persona, write) =>
    as(persona).post(`${path}/decide`, {
      release: [write.id],
      artefact_hash: hashJson([write.packet_hash]),
      row_version,
      reason: 'Not agreed',
    });
  await releaseOnly('approver2', first);
  await outcomeOf(first);
  expect((await releaseOnly('approver', second)).body.detail).toBe(
    `Amara Okafor has already decided ${id}. ${first.id}, which you did not release, has run. ${second.id} will not run.`,
  );
  expect((await as('approver2').read('/inbox')).items).toEqual([]);
});

it('withdraws the held writes of an agent that is retired', async () => {
  const { as, writes, path } = await withHeld([10411]);
  const { row_version } = await as('admin').read('/control/register/agent');
  await as('admin').run('/control/register/agent/actions', { action: 'retire', row_version });
  expect(await as('approver').read(path)).toMatchObject({
    state: 'withdrawn',
    writes: [{ id: writes[0].id, state: 'withdrawn', reason: 'Your agent, who asked for it, was retired.' }],
  });
  expect((await as('approver').read('/inbox')).items).toEqual([]);
});
