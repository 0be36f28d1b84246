import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { describe, expect, it } from 'vitest';
import { hashJson, sha256Hex } from '#core/json/hash.ts';
import { listenToHub, startTestServer } from '#server/testing/test-server.ts';
import { PASSWORD, tokenIn, visitor } from './testing/browser-like.ts';

const NOOR = { name: 'Noor Haddad', email: 'Noor.Haddad@Example.test', roles: ['approver'] };

async function withNoor(options = {}, headers = {}) {
  const server = await startTestServer(options);
  const { link, person_id } = await server.as('admin').run('/control/invitations', NOOR);
  const noor = visitor(server.url, headers);
  const accepted = await noor.accept(link);
  return { ...server, noor, link, id: person_id, setCookie: accepted.headers.get('Set-Cookie') };
}

async function allStoredText({ db, dialect }, dataDir) {
  if (dialect === 'sqlite') {
    const files = readdirSync(dataDir).filter((name) => name.startsWith('countersign.db'));
    return files.map((name) => readFileSync(join(dataDir, name), 'latin1')).join('');
  }
  const { rows } =
    await sql`select query_to_xml(format('select * from %I', tablename), true, false, '')::text as text
    from pg_tables where schemaname = current_schema()`.execute(db);
  return rows.map(({ text }) => text).join('');
}

describe('invitations', () => {
  it('lets a person in once by link, then by address in any letter case, until they sign out', async () => {
    const { noor, link, url, setCookie } = await withNoor();
    expect(setCookie).toMatch(/Max-Age=43200; Path=\/; HttpOnly; SameSite=Lax$/);
    expect((await noor.get('/me')).body).toMatchObject({
      email: 'noor.haddad@example.test',
      roles: ['approver'],
    });
    expect((await visitor(url).accept(link)).body.code).toBe('link_unusable');

    const kept = Object.assign(visitor(url), { cookie: noor.cookie });
    expect((await noor.post('/sign-out')).status).toBe(204);
    expect((await kept.get('/me')).status).toBe(401);
    expect((await noor.signIn('  NOOR.haddad@example.TEST ')).status).toBe(200);
  });

  it('gives one winner when a link is used twice at once, and none after a week', async () => {
    const { as, url, advanceClock } = await startTestServer();
    const { link } = await as('admin').run('/control/invitations', NOOR);
    const race = await Promise.all([visitor(url).accept(link), visitor(url).accept(link)]);
    expect(race.map(({ status }) => status).sort()).toEqual([200, 410]);

    const late = await as('admin').run('/control/invitations', { ...NOOR, email: 'late@example.test' });
    await advanceClock(7 * 86_400);
    expect((await visitor(url).accept(late.link)).status).toBe(410);
  });

  it('puts a customer in their organisation, and refuses what does not fit', async () => {
    const { as, url } = await withNoor();
    const invite = (fields) =>
      as('admin').post('/control/invitations', { ...NOOR, email: 'a@b.test', ...fields });
    for (const [fields, pointer] of [
      [{ email: 'NOOR.HADDAD@example.test ' }, '/email'],
      [{ email: 'noor' }, '/email'],
      [{ roles: ['customer'] }, '/organisation'],
      [{ organisation: 'Acme' }, '/organisation'],
      [{ roles: ['customer', 'admin'], organisation: 'Acme' }, '/roles'],
      [{ roles: ['agent'] }, '/roles/0'],
    ]) {
      expect((await invite(fields)).body.errors[0].pointer).toBe(pointer);
    }
    const customer = visitor(url);
    await customer.accept(
      (await invite({ roles: ['customer'], organisation: ' kestrel  fleet services' })).body.link,
    );
    expect((await customer.get('/me')).body.customer.id).toBe('kestrel');
    expect((await as('engineer').post('/control/invitations', NOOR)).status).toBe(403);
  });

  it('stores no password, link or cookie, nor a fast hash of a password', async () => {
    const { as, url, services, dataDir } = await startTestServer();
    const invite = () => as('admin').post('/control/invitations', NOOR, { key: 'once' });
    const { link } = (await invite()).body;
    expect((await invite()).body.link).toBeNull();
    const noor = visitor(url);
    await noor.accept(link);
    await noor.signIn(NOOR.email);

    const stored = await allStoredText(services.store, dataDir);
    const request = hashJson([{}, {}, { email: NOOR.email, password: PASSWORD }]);
    expect(stored).toContain(NOOR.name);
    for (const secret of [PASSWORD, sha256Hex(PASSWORD), request, tokenIn(link), noor.cookie.split('=')[1]])
      expect(stored.includes(secret), secret).toBe(false);
    const { hash } = await services.store.db.selectFrom('passwords').select('hash').executeTakeFirst();
    expect(hash).toMatch(/^scrypt\$32768\$8\$3\$/);
  });
});

describe('passwords', () => {
  it('ends the password, sessions and earlier links on a reset', async () => {
    const { as, noor, id } = await withNoor();
    const first = await as('admin').run(`/control/accounts/${id}/reset`);
    const second = await as('admin').run(`/control/accounts/${id}/reset`);
    expect((await noor.get('/me')).status).toBe(401);
    expect((await noor.signIn(NOOR.email)).status).toBe(401);
    expect((await noor.accept(first.link)).status).toBe(410);
    expect((await noor.accept(second.link, { password: 'short' })).body.errors[0].pointer).toBe('/password');
    expect((await noor.accept(second.link)).status).toBe(200);
    expect((await as('admin').post('/control/accounts/admin/reset')).body.code).toBe('own_account');
    expect((await as('admin').post('/control/accounts/agent/reset')).status).toBe(404);
  });

  it('ends other sessions on a change, and every session after twelve hours', async () => {
    const { noor, url, advanceClock } = await withNoor();
    const laptop = visitor(url);
    await laptop.signIn(NOOR.email, PASSWORD, { new_password: 'cre\u0300me de menthe' });
    expect([(await noor.get('/me')).status, (await laptop.get('/me')).status]).toEqual([401, 200]);
    await advanceClock(12 * 3600);
    expect((await laptop.get('/me')).status).toBe(401);
    expect((await laptop.signIn(NOOR.email, 'cr\u00e8me de menthe')).status).toBe(200);
  });

  it.each([NOOR.email, 'nobody@example.test'])('allows five tries at %s over two servers', async (email) => {
    const one = await withNoor();
    const two = await startTestServer({ dataDir: one.dataDir });
    const statuses = [];
    for (const { url } of [one, two, one, two, one, two])
      statuses.push((await visitor(url).signIn(email, 'a typo')).body.code);
    expect(statuses).toEqual([...Array(5).fill('wrong_password'), 'too_many_attempts']);
    expect((await visitor(one.url).signIn(email.toUpperCase())).body.detail).toContain('15 minutes');
    await one.advanceClock(15 * 60 + 60);
    expect((await visitor(one.url).signIn(email)).status).toBe(email === NOOR.email ? 200 : 401);
  });

  it('does not let tries from one address lock out a person at another, behind a trusted proxy', async () => {
    const { url } = await withNoor({ env: { COUNTERSIGN_TRUST_PROXY: '127.0.0.1' } });
    const from = (address) => visitor(url, { 'X-Forwarded-For': address });
    const tries = await Promise.all(
      Array.from({ length: 7 }, () => from('192.0.2.1').signIn(NOOR.email, 'a typo')),
    );
    expect(tries.map(({ status }) => status).sort()).toEqual([401, 401, 401, 401, 401, 429, 429]);
    expect((await from('192.0.2.2').signIn(NOOR.email)).status).toBe(200);
  });
});

describe('origins', () => {
  const publicUrl = 'https://countersign.example';
  const elsewhere = 'https://console.example';

  it('uses the public address for links, the cookie and the Origin check', async () => {
    const { link, setCookie, url } = await withNoor({ publicUrl }, { Origin: publicUrl });
    expect(link).toMatch(/^https:\/\/countersign\.example\/welcome#/);
    expect(setCookie).toMatch(/HttpOnly; Secure; SameSite=Lax/);
    for (const headers of [
      { Origin: 'http://countersign.example' },
      { Origin: elsewhere },
      { Origin: 'null' },
      { 'Sec-Fetch-Site': 'cross-site' },
    ]) {
      const answer = await visitor(url, headers).signIn(NOOR.email);
      expect([answer.body.code, answer.headers.get('Access-Control-Allow-Origin')]).toEqual([
        'foreign_origin',
        null,
      ]);
    }
  });

  it('lets an allowed origin use the API and the hub, and no other', async () => {
    const { noor, setCookie, url } = await withNoor(
      { publicUrl, allowOrigin: [elsewhere] },
      { Origin: elsewhere },
    );
    expect(setCookie).toMatch(/Secure; SameSite=None/);
    expect(Object.fromEntries((await noor.get('/me')).headers)).toMatchObject({
      'access-control-allow-origin': elsewhere,
      'access-control-allow-credentials': 'true',
    });
    const other = 'https://other.example';
    expect(
      (await visitor(url, { Origin: other }).get('/me')).headers.has('Access-Control-Allow-Origin'),
    ).toBe(false);

    const hubFrom = (Origin) => listenToHub(url, 'demo-approver', ['control'], { headers: { Origin } });
    expect((await hubFrom(elsewhere)).connection.state).toBe('Connected');
    await expect(hubFrom(other)).rejects.toThrow('foreign_origin');
  });
});
