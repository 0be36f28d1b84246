import { expect, it, vi } from 'vitest';
import { listenToHub, startTestServer } from '../../testing/test-server.ts';

it('shows a token once, stores it nowhere, and revokes it at once', async () => {
  const { url, as, withToken, services } = await startTestServer();
  const issue = () =>
    as('engineer').post('/control/tokens', { principal_id: 'engineer', label: 'Laptop' }, { key: 'once' });
  const { token, secret } = (await issue()).body;
  expect((await issue()).body).toEqual({ token, secret: null });
  for (const table of ['receipts', 'credentials', 'ledger', 'outbox']) {
    expect(JSON.stringify(await services.store.db.selectFrom(table).selectAll().execute())).not.toContain(
      secret,
    );
  }

  const openCase = () =>
    withToken(secret).post('/cases', { module: 'support', title: 'Mine' }, { key: 'case' });
  expect((await openCase()).status).toBe(201);
  const { connection } = await listenToHub(url, secret, ['control']);
  expect((await as('approver').post(`/control/tokens/${token.id}/revoke`)).status).toBe(403);
  await as('admin').run(`/control/tokens/${token.id}/revoke`);
  expect((await openCase()).status).toBe(401);
  await vi.waitFor(() => expect(connection.state).toBe('Disconnected'), 10_000);

  const first = await as('auditor').read('/control/tokens?principal_id=engineer&limit=1');
  const second = await as('auditor').read(`/control/tokens?principal_id=engineer&cursor=${first.next}`);
  expect([...first.items, ...second.items].map(({ state }) => state)).toEqual(['revoked', 'live']);
});

it('lets nobody issue a token that could decide in another person’s name', async () => {
  const { as, withToken, advanceClock } = await startTestServer();
  const issue = (persona, principal_id) =>
    as(persona).post('/control/tokens', { principal_id, label: 'Script', expires_in_days: 1 });
  for (const [persona, holder, status] of [
    ['admin', 'approver', 403],
    ['admin', 'customer', 403],
    ['engineer', 'agent', 403],
    ['auditor', 'auditor', 403],
    ['admin', 'auditor', 201],
    ['admin', 'admin', 201],
  ]) {
    expect((await issue(persona, holder)).status, `${persona} for ${holder}`).toBe(status);
  }
  const { id } = await as('admin').run('/control/verifiers', { name: 'CI' });
  const verifier = withToken((await issue('admin', id)).body.secret);
  expect((await verifier.read('/me')).roles).toEqual(['verifier']);
  await advanceClock(86_400);
  expect((await verifier.get('/me')).status).toBe(401);
});

it('keeps the last admin, and keeps customers and agents to their one role', async () => {
  const { as } = await startTestServer();
  const versionOf = async (id) => (await as('auditor').read(`/control/roles/${id}`)).row_version;
  const setRoles = async (id, roles, by = 'admin') =>
    as(by).post('/control/roles', { principal_id: id, roles, row_version: await versionOf(id) });
  const setDisabled = async (id, disabled) =>
    as('admin').post(`/control/roles/${id}/access`, { disabled, row_version: await versionOf(id) });

  expect((await setRoles('admin', ['auditor'])).body.code).toBe('last_admin');
  expect((await setDisabled('admin', true)).body.code).toBe('last_admin');
  expect((await setRoles('customer', ['customer', 'engineer'])).body.code).toBe('fixed_role');
  expect((await setRoles('agent', ['approver'])).body.code).toBe('fixed_role');
  expect((await setRoles('engineer', ['engineer', 'customer'])).body.code).toBe('not_a_staff_role');

  await setRoles('lead', ['admin']);
  await setDisabled('lead', true);
  expect((await setRoles('admin', ['auditor'])).body.code).toBe('last_admin');
  await setDisabled('lead', false);
  expect((await as('lead').get('/me')).status).toBe(401);
  expect((await setRoles('admin', ['auditor'])).status).toBe(200);
  expect((await setRoles('admin', ['admin'])).status).toBe(403);
});

it('lists holders by group and by search, a page at a time', async () => {
  const { as } = await startTestServer();
  const list = (query) => as('auditor').read(`/control/roles?${query}`);
  const first = await list('group=customers&limit=2');
  const rest = await list(`group=customers&cursor=${first.next}`);
  expect([...first.items, ...rest.items].map(({ customer }) => customer.id)).toEqual([
    'marlow',
    'alder',
    'kestrel',
  ]);
  expect((await list('q=%20WEISS%20dan')).items).toMatchObject([
    { id: 'lead', roles: ['approver', 'engineer'], live_tokens: 1 },
  ]);
  expect((await list('q=%25')).items).toEqual([]);
});
