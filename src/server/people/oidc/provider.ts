import * as client from 'openid-client';
import { isObject } from '#core/json/json.ts';
import { groupsIn, type OidcSettings } from './settings.ts';

/** What the browser keeps while it is away at the provider. */
export interface Attempt {
  state: string;
  nonce: string;
  verifier: string;
}

export interface Claims extends Record<string, unknown> {
  iss: string;
  sub: string;
}

const TIMEOUT_S = 10;
/** The library escapes even these, and Google does not undo that. Unescaped, they read the same to every provider. */
const NEEDS_NO_ESCAPE = /^[\w.~-]+$/;

/** Asked afresh each time: sign-ins are rare, and a provider that was down at start then does no harm. */
async function discover({ issuer, clientId, clientSecret }: OidcSettings): Promise<client.Configuration> {
  const authenticate: client.ClientAuth = (server, ...request) => {
    if (!clientSecret) return client.None()(server, ...request);
    const takesBasic = server.token_endpoint_auth_methods_supported?.includes('client_secret_basic') ?? true;
    if (!takesBasic) return client.ClientSecretPost(clientSecret)(server, ...request);
    if (!NEEDS_NO_ESCAPE.test(clientId + clientSecret))
      return client.ClientSecretBasic(clientSecret)(server, ...request);
    const [, , headers] = request;
    headers.set('authorization', `Basic ${btoa(`${clientId}:${clientSecret}`)}`);
  };
  const plainHttp = issuer.protocol === 'http:' ? [client.allowInsecureRequests] : [];
  return client.discovery(issuer, clientId, undefined, authenticate, {
    timeout: TIMEOUT_S,
    execute: [...plainHttp, client.enableNonRepudiationChecks],
  });
}

export async function beginAttempt(
  settings: OidcSettings,
  redirectUri: string,
): Promise<{ attempt: Attempt; url: URL }> {
  const provider = await discover(settings);
  const attempt = {
    state: client.randomState(),
    nonce: client.randomNonce(),
    verifier: client.randomPKCECodeVerifier(),
  };
  // Some providers send groups only when asked, and others refuse a scope that they do not know.
  const groups = provider.serverMetadata().scopes_supported?.includes('groups') ? ' groups' : '';
  const url = client.buildAuthorizationUrl(provider, {
    redirect_uri: redirectUri,
    scope: settings.scopes ?? `openid profile email${groups}`,
    state: attempt.state,
    nonce: attempt.nonce,
    code_challenge: await client.calculatePKCECodeChallenge(attempt.verifier),
    code_challenge_method: 'S256',
  });
  return { attempt, url };
}

/** Trades the code for the person's claims. Throws unless state, nonce, PKCE and signature all hold. */
export async function finishAttempt(
  settings: OidcSettings,
  attempt: Attempt,
  callback: URL,
): Promise<Claims> {
  const provider = await discover(settings);
  const tokens = await client.authorizationCodeGrant(provider, callback, {
    expectedState: attempt.state,
    expectedNonce: attempt.nonce,
    pkceCodeVerifier: attempt.verifier,
  });
  const claims = tokens.claims();
  if (!claims) throw new Error('The provider sent no ID token.');
  // Entra leaves the groups out when there are too many. That is not the same as having none.
  if (isObject(claims._claim_names) && settings.groupsClaim in claims._claim_names)
    throw new Error(
      'The provider left the groups out, as there are too many. Have it send only those assigned to this application.',
    );
  const isWhole = groupsIn(settings, claims) !== undefined && 'email' in claims;
  if (isWhole || !provider.serverMetadata().userinfo_endpoint) return claims;
  const { email_verified, xms_edov, ...info } = await client.fetchUserInfo(
    provider,
    tokens.access_token,
    claims.sub,
  );
  // The word that an address is verified counts only from the source that gave the address.
  return { ...info, ...(!('email' in claims) && { email_verified }), ...claims };
}
