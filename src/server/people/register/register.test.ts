import { expect, it } from 'vitest';
import { addPrincipal } from '#server/platform/auth/principals.ts';
import { SYSTEM } from '#server/platform/context.ts';
import { transact } from '#server/platform/transact.ts';
import { startTestServer } from '#server/testing/test-server.ts';

const TRIAGE = { kind: 'agent', name: ' Triage Équipe ', purpose: 'Sorts requests', provider: 'In house' };

it('gives an agent a token and a reach only through its entry', async () => {
  const { as, withToken, services } = await startTestServer();
  const admin = as('admin');
  const issue = (principal_id) => admin.post('/control/tokens', { principal_id, label: 'Run' });
  await transact(services, SYSTEM, (change) =>
    addPrincipal(change, { id: 'stray', kind: 'agent', name: 'Stray', roles: ['agent'] }),
  );
  expect((await issue('stray')).body.code).toBe('not_registered');

  const { id } = await admin.run('/control/register', TRIAGE);
  const agent = withToken((await issue(id)).body.secret);
  const reading = () =>
    admin.run('/control/policies/what-if', { connector: 'policy-db', operations: ['read'], agent: id });
  expect(await agent.read('/me')).toMatchObject({
    id: 'triage-equipe',
    name: 'Triage Équipe',
    roles: ['agent'],
  });
  expect(await reading()).toMatchObject({ effect: 'deny', stage: 'scope' });
  await admin.run(`/control/register/${id}`, { row_version: 1, connectors: ['policy-db'] });
  expect((await reading()).effect).toBe('allow');
  expect((await admin.post(`/control/register/${id}`, { row_version: 1, connectors: [] })).body.code).toBe(
    'stale_version',
  );

  await admin.run(`/control/register/${id}/actions`, { action: 'retire', row_version: 2 });
  expect((await reading()).effect).toBe('deny');
  expect((await issue(id)).body.code).toBe('not_registered');
  await admin.run(`/control/register/${id}/actions`, { action: 'reinstate', row_version: 3 });
  expect((await agent.get('/me')).status).toBe(401);
  expect((await issue(id)).status).toBe(201);
});

it('refuses an entry that cannot be true, and names the field', async () => {
  const { as } = await startTestServer();
  for (const [fields, pointer] of [
    [{ name: 'Support agent' }, '/name'],
    [{ id: 'approver' }, '/id'],
    [{ id: 'system' }, '/id'],
    [{ owner_id: 'customer' }, '/owner_id'],
    [{ connectors: ['nowhere'] }, '/connectors'],
    [{ kind: 'model', connectors: ['letters'] }, '/connectors'],
    [{ review_by: '2020-01-01' }, '/review_by'],
    [{ review_by: '2099-02-30' }, '/review_by'],
  ]) {
    expect(await as('admin').post('/control/register', { ...TRIAGE, ...fields })).toMatchObject({
      status: 422,
      body: { errors: [{ pointer }] },
    });
  }
});

it('puts a review in the Inbox of the very admin who registered it, each time it falls overdue', async () => {
  const { as, advanceClock } = await startTestServer();
  const { id } = await as('admin').run('/control/register', {
    ...TRIAGE,
    review_by: new Date(Date.now() + 86_400_000).toISOString().slice(0, 10),
  });
  const item = async () => (await as('admin').read('/inbox')).items.find((each) => each.id === id);
  const decide = async (decision) => {
    const { row_version, artefact_hash } = await item();
    await as('admin').run(`/inbox/${id}/decide`, { decision, row_version, artefact_hash });
    return (await as('auditor').read(`/control/register/${id}`)).state;
  };
  expect(await item()).toBeUndefined();
  await advanceClock(2 * 86_400);
  expect(await decide('approve')).toBe('active');
  expect(await item()).toBeUndefined();
  await advanceClock(92 * 86_400);
  expect(await decide('reject')).toBe('retired');
});

it('keeps the digits with which a name starts in its id', async () => {
  const { as } = await startTestServer();
  expect((await as('admin').run('/control/register', { ...TRIAGE, name: '4o helper' })).id).toBe('4o-helper');
});
