import { expect, test } from 'vitest';
import { shapeOf } from '#core/writes/testing/examples.ts';
import { grantedOperation } from '../conformance-steps.ts';
import { createConnector } from '../index.ts';
import { startService } from '../testing/service.ts';

const answer = (status, headers, body) => (response) => response.writeHead(status, headers).end(body);
const letter = (id) => ({ method: 'POST', path: `/letters/${id}`, landed_path: `/letters/${id}` });

async function connect(routes, settings, environment = { TOKEN: 'Bearer s3cret-token' }) {
  const service = await startService(routes);
  const own = {
    kind: 'http',
    name: 'policy-db',
    base_url: `${service.origin}/api/`,
    headers_env: { authorization: 'TOKEN' },
  };
  const connector = createConnector({ ...own, ...settings }, environment);
  return { ...service, connector, grant: (...steps) => grantedOperation(connector, shapeOf(steps), {}) };
}

test('sends the approved body, its secret and a key that a retry repeats', async () => {
  const { connector, requests, grant } = await connect();
  const operation = await grant({ method: 'POST', path: '/letters', body: { to: 'Imani' } });
  expect((await connector.executeEffect(operation)).ok).toBe(true);
  const headers = { authorization: 'Bearer s3cret-token', 'idempotency-key': `${operation.id}-1` };
  expect(requests).toMatchObject([{ url: '/api/letters', body: '{"to":"Imani"}', headers }]);
});

test.each(['/../admin', '/a/%2e%2e/b', '/..%2Fadmin', '/..;/admin', '/a/./b', '\\..\\admin', '-internal'])(
  'sends nothing to %s',
  async (path) => {
    const { connector, requests } = await connect();
    expect((await connector.read({ path })).refusal.code).toBe('out_of_scope');
    expect(requests).toEqual([]);
  },
);

test('follows a redirect only under its base URL', async () => {
  const other = await startService();
  const { connector, requests } = await connect({
    'GET /api/inside': answer(302, { location: 'health' }),
    'GET /api/health': answer(200, {}, 'fine'),
    'GET /api/sibling': answer(302, { location: '/api-internal' }),
    'GET /api/away': answer(307, { location: `${other.origin}/api/health` }),
    'GET /api/loop': answer(302, { location: 'loop' }),
  });
  expect((await connector.read({ path: '/inside' })).value).toEqual({ status: 200, body: 'fine' });
  expect((await connector.read({ path: '/sibling' })).refusal.code).toBe('out_of_scope');
  expect((await connector.read({ path: '/away' })).refusal.code).toBe('out_of_scope');
  expect((await connector.read({ path: '/loop' })).refusal.reason).toMatch('more than 5 times');
  expect([...other.requests, ...requests.filter(({ url }) => !url.startsWith('/api/'))]).toEqual([]);
});

test.each([
  ['a 422', answer(422), 'rejected'],
  ['a 500', answer(500), 'outcome_unknown'],
  ['a redirect away', answer(307, { location: '/elsewhere' }), 'outcome_unknown'],
  ['a dropped connection', (response) => response.destroy(), 'outcome_unknown'],
  ['silence', () => {}, 'outcome_unknown'],
])('reports %s as what it proves', async (_name, route, code) => {
  const { connector, grant } = await connect({ 'POST /api/letters': route }, { timeout_ms: 1500 });
  const operation = await grant({ method: 'POST', path: '/letters' });
  expect((await connector.executeEffect(operation)).refusal.code).toBe(code);
  expect((await connector.whatLanded(operation)).answer).toBe('unknown');
});

test('tells none, partial and all apart', async () => {
  const { connector, created, grant } = await connect({ 'POST /api/letters/2': answer(409) });
  const operation = await grant(letter(1), letter(2));
  expect((await connector.whatLanded(operation)).answer).toBe('none');
  expect((await connector.executeEffect(operation)).refusal.code).toBe('outcome_unknown');
  expect((await connector.whatLanded(operation)).answer).toBe('partial');
  created.set('/api/letters/2', '{}');
  expect((await connector.whatLanded(operation)).answer).toBe('all');
  expect((await connector.dryRun(operation.packet.steps)).refusal.reason).toMatch(
    'shows this effect already',
  );
});

test('hides a secret that the target echoes', async () => {
  const echo = answer(401, {}, 'Bad token s3cret-token');
  const { connector, grant } = await connect({ 'GET /api/me': echo, 'POST /api/me': echo });
  expect((await connector.read({ path: '/me' })).value.body).toBe('Bad token [secret]');
  const { refusal } = await connector.executeEffect(await grant({ method: 'POST', path: '/me' }));
  expect(refusal.reason).toBe('POST /me answered 401. Bad token [secret]');
});

test('names a missing variable, and refuses credentials in a base URL', async () => {
  const { connector, origin } = await connect({}, {}, {});
  expect((await connector.probe()).reason).toMatch('TOKEN is not set');
  const careless = await connect({}, { base_url: origin.replace('//', '//me:pw@') });
  expect((await careless.connector.probe()).reason).toMatch('no credentials');
});

test('refuses an answer past the size limit', async () => {
  const { connector } = await connect({ 'GET /api/big': answer(200, {}, 'x'.repeat(2 ** 20 + 1)) });
  expect((await connector.read({ path: '/big' })).refusal.code).toBe('too_large');
});
