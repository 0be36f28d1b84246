import { expect, it, onTestFinished } from 'vitest';
import { readSettings } from '#server/platform/settings.ts';
import { startTestServer } from '#server/testing/test-server.ts';
import { visitor } from '../accounts/testing/browser-like.ts';
import { oidcSettingsOf, rolesFrom } from './settings.ts';
import { startProvider } from './testing/provider.ts';

async function withProvider(people, { env, ...quirks } = {}) {
  const provider = await startProvider(people, quirks);
  onTestFinished(provider.close);
  const server = await startTestServer({ env: { ...provider.env, ...env } });
  provider.trust(server.url);

  /** Follows redirects with cookies, and logs in at the provider. Gives the page of the console that it reached. */
  async function signIn(user, { next = '/gates', beforeCallback = () => {} } = {}) {
    const jar = new Map();
    let url = new URL(`${server.url}/api/v1/sign-in/oidc?${new URLSearchParams({ next })}`);
    while (url.origin !== server.url || url.pathname.startsWith('/api/')) {
      expect([server.url, provider.env.COUNTERSIGN_OIDC_ISSUER]).toContain(url.origin);
      if (url.pathname.endsWith('/callback')) beforeCallback(jar);
      const login = url.pathname.startsWith('/interaction/') && { method: 'POST', body: `user=${user}` };
      const Cookie = [...jar].map((pair) => pair.join('=')).join('; ');
      const { headers } = await fetch(url, { redirect: 'manual', headers: { Cookie }, ...login });
      for (const cookie of headers.getSetCookie()) jar.set(...cookie.split(';')[0].split('='));
      url = new URL(headers.get('Location'), url);
    }
    const caller = Object.assign(visitor(server.url), {
      cookie: `countersign_session=${jar.get('countersign_session')}`,
    });
    return { url, failure: url.searchParams.get('failure'), me: () => caller.get('/me') };
  }
  return { ...server, signIn, provider };
}

it('takes roles from groups at each sign-in, and ends sessions when none is left', async () => {
  const people = { kai: { name: 'Kai Berg', email: 'Kai@Example.test', groups: ['reviewers', 'golf'] } };
  const { signIn, as } = await withProvider(people);
  const first = await signIn('kai', { next: '/gates?state=open' });
  expect(first.url.pathname + first.url.search).toBe('/gates?state=open');
  const { body: kai } = await first.me();
  expect(kai).toMatchObject({ name: 'Kai Berg', email: 'kai@example.test', roles: ['approver'] });
  expect((await as('admin').post(`/control/accounts/${kai.id}/reset`)).body.code).toBe('oidc_account');

  people.kai.groups = ['cn=ops,dc=example'];
  expect((await signIn('kai', { next: '//cases' })).url.pathname).toBe('/cases');
  expect((await first.me()).body).toMatchObject({ id: kai.id, roles: ['admin'] });
  people.kai.groups = [];
  expect((await signIn('kai')).failure).toBe('no_role');
  expect((await first.me()).status).toBe(401);
});

it('joins an existing staff account only on a verified address, and only once', async () => {
  const groups = ['leads'];
  const { signIn } = await withProvider({
    unverified: { email: 'engineer@harbourline.example', groups },
    priya: { email: 'Engineer@harbourline.example', email_verified: true, groups },
    namesake: { email: 'engineer@harbourline.example', email_verified: true, groups },
    customer: { email: 'customer@harbourline.example', email_verified: true, groups },
  });
  expect((await signIn('unverified')).failure).toBe('email_taken');
  expect((await (await signIn('priya')).me()).body).toMatchObject({ id: 'engineer', roles: ['approver'] });
  expect((await signIn('namesake')).failure).toBe('email_taken');
  expect((await signIn('customer')).failure).toBe('email_taken');
});

it('sends a client id such as Google’s unescaped, and finds roles that are nested as Keycloak’s are', async () => {
  const client = { client_id: '12-ab.apps.googleusercontent.com', client_secret: 'GOCSPX-a_b' };
  const env = { COUNTERSIGN_OIDC_GROUPS_CLAIM: 'realm_access.roles' };
  const { signIn, provider } = await withProvider(
    { kai: { realm_access: { roles: ['leads'] } } },
    { client, env, inIdToken: ['realm_access'] },
  );
  expect((await (await signIn('kai')).me()).body.roles).toEqual(['approver']);
  expect(provider.credentials).toEqual(['12-ab.apps.googleusercontent.com:GOCSPX-a_b']);
});

it('takes Entra’s word for an address, and strips no role when it leaves the groups out', async () => {
  const [email, groups] = ['engineer@harbourline.example', ['leads']];
  const people = { stranger: { email, xms_edov: false, groups }, priya: { email, xms_edov: true, groups } };
  const { signIn } = await withProvider(people, {
    inIdToken: ['xms_edov', '_claim_names', '_claim_sources'],
  });
  expect((await signIn('stranger')).failure).toBe('email_taken');
  const first = await signIn('priya');
  people.priya = {
    email,
    _claim_names: { groups: 'src1' },
    _claim_sources: { src1: { endpoint: 'https://graph.example' } },
  };
  expect((await signIn('priya')).failure).toBe('provider_refused');
  expect((await first.me()).body).toMatchObject({ id: 'engineer', roles: ['approver'] });
});

it('says why a sign-in failed, and opens no session', async () => {
  const { signIn, provider } = await withProvider({ kai: { groups: ['leads'] }, guest: {} });
  const spoilVerifier = (jar) => {
    const [name, value] = [...jar].find(([name]) => name.startsWith('countersign_oidc_'));
    jar.set(name, value.replace('%20', '%20x'));
  };
  for (const [user, beforeCallback, failure] of [
    ['guest', undefined, 'no_role'],
    ['', undefined, 'provider_refused'],
    ['kai', (jar) => jar.clear(), 'attempt_expired'],
    ['kai', spoilVerifier, 'provider_refused'],
  ]) {
    const attempt = await signIn(user, { beforeCallback });
    expect([attempt.failure, (await attempt.me()).status]).toEqual([failure, 401]);
  }
  provider.goDown();
  expect((await signIn('kai')).failure).toBe('provider_unreachable');
});

const SETTINGS = {
  COUNTERSIGN_OIDC_ISSUER: ' https://id.example ',
  COUNTERSIGN_OIDC_CLIENT_ID: 'console',
  COUNTERSIGN_OIDC_AUDITOR_GROUPS: 'cn=audit,dc=example; risk, legal',
};

it.each([
  [['cn=audit,dc=example'], ['auditor']],
  ['legal', ['auditor']],
  [['dc=example', 'Risk', 7], []],
  [undefined, []],
])('maps the groups %j to %j', (groups, roles) => {
  expect(rolesFrom(oidcSettingsOf(readSettings(SETTINGS)), { groups })).toEqual(roles);
});

it.each([
  [{ COUNTERSIGN_OIDC_ISSUER: 'http://id.example' }, 'https://'],
  [{ COUNTERSIGN_OIDC_CLIENT_ID: ' ' }, 'Set both'],
  [{ COUNTERSIGN_OIDC_AUDITOR_GROUPS: '' }, 'No group gives a role'],
])('refuses the settings %j', (change, cause) => {
  expect(() => oidcSettingsOf(readSettings({ ...SETTINGS, ...change }))).toThrow(cause);
});
