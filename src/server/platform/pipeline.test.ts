import { sql } from 'kysely';
import { describe, expect, it } from 'vitest';
import { startTestServer } from '#server/testing/test-server.ts';
import { OPERATIONS } from './http/contract.ts';

const wanted = { module: 'support', title: 'Premium is wrong' };

describe('idempotency', () => {
  it('gives a repeat the first response, however the key is quoted or the body ordered', async () => {
    const { as } = await startTestServer();
    const first = await as('agent').post('/cases', wanted, { key: 'k' });
    const repeat = await as('agent').post(
      '/cases',
      { title: wanted.title, module: 'support' },
      { key: '"k"' },
    );
    expect(repeat).toMatchObject({ status: 201, body: first.body });
    expect((await as('agent').read('/cases')).items).toHaveLength(1);
  });

  it('runs racing repeats once', async () => {
    const { as } = await startTestServer();
    const answers = await Promise.all(
      [1, 2, 3, 4].map(() => as('agent').post('/cases', wanted, { key: 'k' })),
    );
    expect(new Set(answers.map(({ body }) => body.id)).size).toBe(1);
  });

  it('needs a key, binds it to path and body, and keeps callers apart', async () => {
    const { as, openCase } = await startTestServer();
    expect((await as('agent').post('/cases', wanted, { key: null })).body.code).toBe(
      'idempotency_key_required',
    );

    const [one, other] = [await openCase(), await openCase()];
    const say = (persona, { id }, text) =>
      as(persona).post(`/cases/${id}/messages`, { kind: 'progress', payload: { text } }, { key: 'k' });
    expect((await say('agent', one, 'a')).status).toBe(201);
    expect(await say('agent', one, 'b')).toMatchObject({
      status: 409,
      body: { code: 'idempotency_key_reused' },
    });
    expect((await say('agent', other, 'a')).status).toBe(409);
    expect((await say('engineer', one, 'b')).status).toBe(201);
  });

  it('checks access again before it repeats a response', async () => {
    const { as, openGate, services } = await startTestServer();
    const { id, row_version, artefact_hash } = await openGate();
    const decide = () =>
      as('lead').post(
        `/inbox/${id}/decide`,
        { decision: 'approve', row_version, artefact_hash },
        { key: 'k' },
      );
    expect((await decide()).status).toBe(200);
    await services.store.write((db) =>
      db
        .deleteFrom('principal_roles')
        .where('principal_id', '=', 'lead')
        .where('role', '=', 'approver')
        .execute(),
    );
    expect(await decide()).toMatchObject({ status: 403, body: { required_role: 'approver' } });
  });
});

describe('access', () => {
  it('names a role for every operation that is not open to anyone', () => {
    expect(OPERATIONS.filter(({ roles }) => roles?.length === 0)).toEqual([]);
  });

  it('says who holds the role, except to a customer', async () => {
    const { as, withToken } = await startTestServer();
    const refused = await as('auditor').post('/gates/GT-1/decide', {});
    expect(refused).toMatchObject({ status: 403, body: { required_role: 'approver' } });
    expect(refused.body.holders.map(({ name }) => name)).toContain('Tomas Lindqvist');
    expect((await as('customer').get('/cases')).body).toMatchObject({ status: 403, holders: [] });
    expect((await withToken('demo-stranger').get('/me')).status).toBe(401);
    expect((await withToken(undefined).get('/me')).status).toBe(401);
  });

  it('refuses a command that another site makes with the sign-in cookie', async () => {
    const { withToken, url } = await startTestServer();
    const from = (Origin) =>
      withToken(undefined).post('/cases', wanted, {
        headers: { Origin, Cookie: 'countersign_session=demo-engineer' },
      });
    expect((await from('http://elsewhere.example')).body.code).toBe('foreign_origin');
    expect((await from(url)).status).toBe(201);
  });
});

describe('bad input', () => {
  const gate = (packet) => `{"packet":{"title":"t","x":${packet}}}`;

  it.each([
    ['a duplicate key', 'gates', gate('{"a":1,"a":2}'), 400, '/packet/x/a'],
    ['a 64-bit id', 'gates', gate('9007199254740993'), 400, 'Send it as a string'],
    ['a lone surrogate', 'gates', gate('"\\ud800"'), 400, 'surrogate'],
    ['a NUL', 'gates', gate('"\\u0000"'), 400, 'NUL'],
    ['deep nesting', 'gates', gate('['.repeat(100_000)), 400, '64'],
    ['a huge body', 'gates', gate(`"${'x'.repeat(2 ** 20)}"`), 413, '1 MiB'],
    ['no body', 'gates', '', 400, 'Not JSON'],
    ['a blank title', 'gates', { packet: { title: ' ' } }, 400, '/packet/title must not be blank'],
    [
      'an unknown field',
      'gates',
      { packet: { title: 't' }, aprovals: 2 },
      400,
      '/aprovals is not a known field',
    ],
    ['a huge payload', 'messages', { kind: 'progress', payload: { text: 'é'.repeat(8200) } }, 413, '16 KiB'],
    ['an unknown kind', 'messages', { kind: 'chat', payload: {} }, 400, '/kind'],
    [
      'a payload of another kind',
      'messages',
      { kind: 'plan', payload: { text: 'x' } },
      400,
      '/payload/steps is required',
    ],
    [
      'a task with no recipient',
      'messages',
      { kind: 'assign', task_id: 't', payload: { text: 'x' } },
      400,
      '/recipient',
    ],
  ])('refuses %s, names the cause and stores nothing', async (_name, resource, body, status, cause) => {
    const { as, openCase, records } = await startTestServer();
    const { id } = await openCase();
    const before = await records();
    expect(await as('agent').post(`/cases/${id}/${resource}`, body)).toMatchObject({
      status,
      body: { detail: expect.stringContaining(cause) },
    });
    expect(await records()).toEqual(before);
  });

  it('takes a body as Windows saves it, whatever type curl calls it', async () => {
    const { as } = await startTestServer();
    const body = '\ufeff{\r\n"module": "support",\r\n\r\n"title": " Spaced "\r\n}\r\n';
    const headers = { 'Content-Type': 'application/x-www-form-urlencoded' };
    expect((await as('agent').post('/cases', body, { headers })).body.title).toBe('Spaced');
  });

  it('names the page limit and the rate limit', async () => {
    const { as } = await startTestServer({ env: { COUNTERSIGN_RATE_LIMIT: '60' } });
    expect((await as('agent').get('/cases?limit=501')).body.detail).toContain('500');
    const answers = await Promise.all(Array.from({ length: 61 }, () => as('agent').get('/me')));
    const refused = answers.find(({ status }) => status === 429);
    expect(refused.body.detail).toContain('60 requests a minute');
    expect(Number(refused.headers.get('Retry-After'))).toBeGreaterThan(0);
    expect((await as('engineer').get('/me')).status).toBe(200);
  });
});

describe('the store', () => {
  it.each(["update ledger set kind = 'x'", 'delete from ledger'])('refuses %s', async (statement) => {
    const { services } = await startTestServer();
    await expect(services.store.write((db) => sql.raw(statement).execute(db))).rejects.toThrow('append-only');
  });

  it('undoes a failed write and keeps those that shared its commit', async () => {
    const { store } = (await startTestServer()).services;
    const add = (id) => (db) => db.insertInto('customers').values({ id, name: 'shared commit' }).execute();
    const failing = (db) => add('b')(db).then(() => Promise.reject(new Error('no')));
    await Promise.allSettled([store.write(add('a')), store.write(failing), store.write(add('c'))]);
    const kept = await store.db
      .selectFrom('customers')
      .select('id')
      .where('name', '=', 'shared commit')
      .orderBy('id')
      .execute();
    expect(kept).toEqual([{ id: 'a' }, { id: 'c' }]);
  });

  it('keeps free text out of the ledger', async () => {
    const { openCase, openGate, decide, say, records } = await startTestServer();
    const { id } = await openCase({ title: 'SECRET', description: 'SECRET' });
    await say(id, 'SECRET');
    await decide('approver', await openGate({ packet: { title: 'SECRET' } }, id), 'reject', 'SECRET');
    expect(JSON.stringify(await records())).not.toMatch(/SECRET|Lindqvist/);
  });
});
