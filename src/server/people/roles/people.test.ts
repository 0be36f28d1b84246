import { expect, it, vi } from 'vitest';
import { listenToHub, startTestServer } from '#server/testing/test-server.ts';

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
  await setRoles('approver', ['admin']);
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

const PASSWORD = 'correct horse battery';

async function startWithAccounts() {
  const server = await startTestServer();
  const admin = server.as('admin');
  const onHolder = async (id, path, fields) =>
    admin.post(path, { ...fields, row_version: (await admin.read(`/control/roles/${id}`)).row_version });
  return {
    ...server,
    onHolder,
    setRoles: (id, roles) => onHolder(id, '/control/roles', { principal_id: id, roles }),
    invite: (roles) => admin.run('/control/invitations', { name: 'Noor', email: 'noor@example.com', roles }),
    accept: ({ link }) =>
      server.withToken('').post('/sign-in/link/accept', { token: link.split('#')[1], password: PASSWORD }),
  };
}

it('keeps a token that an admin made for an auditor to that role', async () => {
  const { as, withToken, setRoles } = await startWithAccounts();
  const { secret } = await as('admin').run('/control/tokens', { principal_id: 'auditor', label: 'Reports' });
  await setRoles('auditor', ['auditor', 'approver']);
  expect((await withToken(secret).read('/me')).roles).toEqual(['auditor']);
  expect((await as('auditor').read('/me')).roles).toEqual(['approver', 'auditor']);
});

it('ends a person’s tokens when their password is reset', async () => {
  const { as, withToken } = await startWithAccounts();
  const { secret } = await as('lead').run('/control/tokens', { principal_id: 'lead', label: 'Stolen' });
  await as('admin').run('/control/accounts/lead/reset');
  expect((await withToken(secret).get('/me')).status).toBe(401);
});

it('brings no invitation back when an account is enabled', async () => {
  const { invite, accept, onHolder } = await startWithAccounts();
  const invitation = await invite(['approver']);
  const id = invitation.person_id;
  for (const disabled of [true, false]) await onHolder(id, `/control/roles/${id}/access`, { disabled });
  expect((await accept(invitation)).status).toBe(410);
});

it('counts as another admin only one who can sign in', async () => {
  const { invite, accept, setRoles } = await startWithAccounts();
  const invitation = await invite(['admin']);
  expect((await setRoles('admin', ['auditor'])).body.code).toBe('last_admin');
  await accept(invitation);
  expect((await setRoles('admin', ['auditor'])).status).toBe(200);
});

it('corrects a name and an address, and ends a link that went to the old address', async () => {
  const { invite, accept, onHolder, records } = await startWithAccounts();
  const invitation = await invite(['approver']);
  const edit = (id, fields) => onHolder(id, `/control/roles/${id}/details`, fields);
  const id = invitation.person_id;
  expect((await edit(id, { name: ' Noor Haddad ', email: ' Noor.H@Example.com ' })).body).toMatchObject({
    name: 'Noor Haddad',
    email: 'noor.h@example.com',
  });
  expect((await accept(invitation)).status).toBe(410);
  expect((await edit('lead', { email: 'NOOR.H@example.com' })).body.code).toBe('email_taken');
  expect((await edit('agent', { name: 'Other' })).body.code).toBe('use_register');
  expect(JSON.stringify(await records())).not.toMatch(/noor/i);
});
