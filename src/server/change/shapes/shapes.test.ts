import { sql } from 'kysely';
import { expect, it } from 'vitest';
import { migrations } from '#server/approval/gates/tables.ts';
import { settingShape } from '../writes/testing/proposals.ts';
import { startWriteServer } from '../writes/testing/write-server.ts';

const inDays = (days) => new Date(Date.now() + days * 86_400_000).toISOString();
const renewal = settingShape('policies', 'renews_on', { name: 'move-renewal' });
const move = { id: 1041, value: '2028-01-01' };

it('lets a write run with no gate only between approval and expiry, and an extension goes through a gate', async () => {
  const { as, caseId, propose, decideGate, outcomeOf, advanceClock, kindsOf } = await startWriteServer();
  const ask = () =>
    as('agent').post(`/cases/${caseId}/shapes`, {
      shape: { ...renewal, expires_at: inDays(1) },
      why: 'Routine',
    });
  const { body: shape } = await ask();
  expect((await ask()).body.code).toBe('shape_name_taken');
  expect((await propose(renewal.name, move)).reason).toMatch('is unapproved');
  await decideGate(shape.gate_id);
  expect(await outcomeOf(await propose(renewal.name, move))).toMatchObject({
    state: 'committed',
    gate_id: null,
  });

  await advanceClock(2 * 86_400);
  const { row_version, ...expired } = await as('agent').read(`/shapes/${shape.id}`);
  expect(expired).toMatchObject({ expired: true, uses: 1 });
  const extend = (expires_at) =>
    as('engineer').post(`/shapes/${shape.id}/extend`, {
      row_version,
      why: 'Still needed',
      expires_at,
      add_case_types: ['incident'],
    });
  expect((await extend(inDays(0.5))).body.code).toBe('not_later');
  const { body: pending } = await extend(inDays(30));
  expect((await propose(renewal.name, move)).reason).toMatch('the shape expired');

  await decideGate(pending.extension_gate_id);
  expect(await as('agent').read(`/shapes/${shape.id}`)).toMatchObject({
    version: 2,
    expired: false,
    shape: { case_types: ['general', 'incident'] },
  });
  expect((await outcomeOf(await propose(renewal.name, move))).state).toBe('committed');
  expect(await kindsOf(shape)).toEqual(['shape.approved', 'shape.extended']);
});

it('withdraws waiting writes, their gates and their batch when a shape is revoked', async () => {
  const { as, propose, approveShape, outcomeOf, putRule } = await startWriteServer();
  const { id, row_version, shape } = await approveShape(settingShape('covers', 'excess'));
  const excess = () => propose(shape.name, { id: 10411, value: '1.00' });
  const held = await excess();
  await putRule('gate');
  const gated = await excess();
  await as('admin').run(`/shapes/${id}/revoke`, { row_version, reason: 'Too broad' });
  expect([await outcomeOf(held), await outcomeOf(gated)]).toMatchObject([
    { state: 'withdrawn' },
    { state: 'withdrawn' },
  ]);
  expect((await as('approver').read('/inbox')).items).toEqual([]);
  expect((await excess()).reason).toMatch('is revoked');
});

it('never approves a shape after its expiry', async () => {
  const { as, caseId, decideGate, advanceClock, services } = await startWriteServer();
  const ask = (name) =>
    as('agent').run(`/cases/${caseId}/shapes`, {
      shape: { ...renewal, name, expires_at: inDays(1) },
      why: 'Routine',
    });
  const [shape, older] = [await ask('first'), await ask('second')];
  // A gate that an earlier version opened can outlast its shape.
  await services.store.write((db) =>
    db
      .updateTable('gates')
      .set({ expires_at: inDays(7) })
      .where('id', '=', older.gate_id)
      .execute(),
  );
  await advanceClock(2 * 86_400);

  expect((await decideGate(shape.gate_id)).body.detail).toBe(`${shape.gate_id} has expired.`);
  expect((await decideGate(older.gate_id)).body.code).toBe('shape_expired');
  expect((await as('agent').read(`/shapes/${older.id}`)).state).toBe('proposed');
  expect((await decideGate(older.gate_id, 'reject')).body.state).toBe('rejected');
});

it('extends a shape only to case types that exist, and says why a revoked one lost its gate', async () => {
  const { as, approveShape, services } = await startWriteServer();
  const { id, row_version } = await approveShape(renewal);
  const extend = (type) =>
    as('engineer').post(`/shapes/${id}/extend`, { row_version, why: 'Needed', add_case_types: [type] });
  expect((await extend('incidnet')).body).toMatchObject({
    code: 'unknown_case_type',
    detail: expect.stringMatching(/“incidnet”, which is no case type. Choose from .*incident/),
  });

  const { body: pending } = await extend('incident');
  await as('admin').run(`/shapes/${id}/revoke`, { row_version: pending.row_version, reason: 'Too broad' });
  const causes = async () => (await as('agent').read('/gates')).items.map(({ end_reason }) => end_reason);
  expect(await causes()).toEqual(['Its shape was revoked.', null]);

  // Earlier versions kept the cause on the card alone, where the migration finds it.
  await services.store.write(async (db) => {
    await sql`alter table gates drop column end_reason`.execute(db);
    for (const statement of migrations['0120-gate-end-reason']) await sql.raw(statement).execute(db);
  });
  expect(await causes()).toEqual(['Its shape was revoked.', null]);
});
