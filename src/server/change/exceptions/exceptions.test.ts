import { expect, it } from 'vitest';
import { hashJson } from '#core/json/hash.ts';
import { startWriteServer } from '../writes/testing/write-server.ts';

const inHours = (hours) => new Date(Date.now() + hours * 3_600_000).toISOString();

async function start() {
  const server = await startWriteServer();
  const { as } = server;
  const wanted = {
    rule: 'default/cover-edits',
    scope: 'agent',
    target: 'agent',
    reason: 'Migration',
    expires_at: inHours(2),
  };
  const edit = {
    connector: 'policy-db',
    operations: ['update'],
    tables: ['covers'],
    rows: 1,
    agent: 'agent',
  };
  return {
    ...server,
    ask: (fields, persona = 'lead') => as(persona).post('/control/exceptions', { ...wanted, ...fields }),
    approve: ({ id, row_version, terms }, persona = 'approver') =>
      as(persona).post(`/inbox/${id}/decide`, {
        decision: 'approve',
        row_version,
        artefact_hash: hashJson(terms),
      }),
    effect: async (facts) =>
      (await as('auditor').run('/control/policies/what-if', { ...edit, ...facts })).effect,
  };
}

it('waives one rule in one scope, from a second person’s approval to its expiry', async () => {
  const { as, ask, approve, effect, advanceClock, records } = await start();
  const { body: exception } = await ask();
  expect(await effect()).toBe('hold');
  expect((await approve(exception, 'lead')).body.code).toBe('own_request');
  expect((await approve(exception, 'admin')).status).toBe(403);
  expect((await approve({ ...exception, terms: { ...exception.terms, target: 'other' } })).body.code).toBe(
    'stale_artefact',
  );
  await approve(exception);

  expect(await effect()).toBe('allow');
  expect(await effect({ agent: 'dev-agent' })).toBe('hold');
  expect(await effect({ rows: 500 })).toBe('gate');
  expect(await effect({ operations: ['delete'], tables: ['covers', 'policies'] })).toBe('deny');
  const stop = await as('admin').run('/control/kill-switch', { scope: 'all', reason: 'Drill' });
  expect(await effect()).toBe('deny');
  await as('admin').run(`/control/kill-switch/${stop.id}/release`, { row_version: 1, reason: 'Over' });

  await advanceClock(2 * 3600);
  expect(await effect()).toBe('hold');
  expect(
    (await records()).filter(({ target }) => target.id === exception.id).map(({ action }) => action.actual),
  ).toEqual(['request', 'approve', 'expire']);
});

it('ends when it is revoked, and does not pass to another rule of the same name', async () => {
  const { as, ask, approve, effect, putRule } = await start();
  await putRule('hold');
  const { body: first } = await ask({ rule: 'default/only' });
  await approve(first);
  const revoke = (persona) =>
    as(persona).post(`/control/exceptions/${first.id}/revoke`, { row_version: 2, reason: 'Done' });
  expect((await revoke('engineer')).status).toBe(403);
  expect((await revoke('admin')).body.state).toBe('revoked');
  expect(await effect()).toBe('hold');

  await approve((await ask({ rule: 'default/only' })).body);
  const { body: pending } = await ask({ rule: 'default/only' });
  expect(await effect()).toBe('allow');
  await putRule('gate');
  expect(await effect()).toBe('gate');
  expect((await approve(pending)).body.code).toBe('rule_changed');
});

it('refuses what cannot be waived, and lets a request that nobody decides expire', async () => {
  const { as, ask, approve, advanceClock } = await start();
  for (const [fields, code] of [
    [{ rule: 'default/keep-policies' }, 'not_waivable'],
    [{ rule: 'default/reads' }, 'not_waivable'],
    [{ scope: 'case', target: 'CS-999' }, 'unknown_target'],
    [{ expires_at: inHours(-1) }, 'expiry_out_of_range'],
    [{ expires_at: inHours(91 * 24) }, 'expiry_out_of_range'],
  ]) {
    expect((await ask(fields)).body.code).toBe(code);
  }
  const { body: exception } = await ask();
  await advanceClock(3 * 3600);
  expect((await as('approver').read(`/inbox/${exception.id}`)).state).toBe('settled');
  expect((await approve(exception)).body.code).toBe('not_pending');
});

it('takes as many approvers to waive a rule as the rule asks for', async () => {
  const { as, ask, approve, effect, putRule } = await start();
  await putRule('gate', { approvals: 2 });
  const { body: asked } = await ask({ rule: 'default/only' });
  const read = () => as('auditor').read(`/control/exceptions/${asked.id}`);
  const waitsFor = async (persona) =>
    (await as(persona).read('/inbox')).items.some(({ id }) => id === asked.id);

  await approve(asked);
  expect([await effect(), await waitsFor('approver'), await waitsFor('approver2')]).toEqual([
    'gate',
    false,
    true,
  ]);
  expect((await approve(await read())).body.code).toBe('already_approved');
  await approve(await read(), 'approver2');
  expect(await effect()).toBe('allow');
  expect((await read()).approvals.map(({ by }) => by.id)).toEqual(['approver', 'approver2']);
});
