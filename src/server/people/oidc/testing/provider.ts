import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import Provider from 'oidc-provider';

const USUAL_CLIENT = { client_id: 'countersign', client_secret: 'a client secret' };
const LOGIN_PAGE = `<!doctype html><title>Example ID</title><link rel="icon" href="data:,">
  <form method="post"><label>User <input name="user"></label><button>Continue</button></form>`;

/** Its own login page, because the library's loads a font from the web. */
async function interact(provider, request, response) {
  if (request.method === 'GET')
    return response.writeHead(200, { 'Content-Type': 'text/html' }).end(LOGIN_PAGE);
  const accountId = new URLSearchParams(await text(request)).get('user');
  if (!accountId) return provider.interactionFinished(request, response, { error: 'access_denied' });
  const { params } = await provider.interactionDetails(request, response);
  const grant = new provider.Grant({ accountId, clientId: params.client_id });
  grant.addOIDCScope(params.scope);
  await provider.interactionFinished(request, response, {
    login: { accountId },
    consent: { grantId: await grant.save() },
  });
}

/**
 * A real OpenID provider on loopback that insists on PKCE. `people` maps a user name to claims, and may be
 * changed later. `trust` registers the server, whose address is known only once it has started with `env`.
 */
export async function startProvider(people, { inIdToken = [], client = USUAL_CLIENT } = {}) {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const credentials = [];

  function trust(url) {
    const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    const provider = new Provider(issuer, {
      clients: [{ ...client, redirect_uris: [`${url}/api/v1/sign-in/oidc/callback`] }],
      claims: {
        openid: ['sub', ...inIdToken],
        profile: ['name'],
        email: ['email', 'email_verified'],
        groups: ['groups'],
      },
      findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...people[sub] }) }),
      conformIdTokenClaims: inIdToken.length === 0,
      pkce: { required: () => true },
      features: { devInteractions: { enabled: false } },
      jwks: { keys: [privateKey.export({ format: 'jwk' })] },
      cookies: { keys: ['a cookie key'] },
      ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    });
    const answer = provider.callback();
    server.on(
      'request',
      ({ url: path, headers }) => path === '/token' && credentials.push(atob(headers.authorization.slice(6))),
    );
    server.on('request', (request, response) =>
      request.url.startsWith('/interaction/')
        ? interact(provider, request, response)
        : answer(request, response),
    );
  }

  const env = {
    COUNTERSIGN_OIDC_NAME: 'Example ID',
    COUNTERSIGN_OIDC_ISSUER: issuer,
    COUNTERSIGN_OIDC_CLIENT_ID: client.client_id,
    COUNTERSIGN_OIDC_CLIENT_SECRET: client.client_secret,
    COUNTERSIGN_OIDC_ADMIN_GROUPS: 'cn=ops,dc=example',
    COUNTERSIGN_OIDC_APPROVER_GROUPS: 'leads, reviewers',
    COUNTERSIGN_LOG_LEVEL: 'error',
  };
  const goDown = () =>
    server.removeAllListeners('request').on('request', (_, response) => response.writeHead(503).end());
  return { env, credentials, trust, goDown, close: () => void server.close().closeAllConnections() };
}
