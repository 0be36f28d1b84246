import type { FastifyRequest } from 'fastify';
import type { Principal } from '#core/access/can.ts';
import { readerFor, type Services } from '../context.ts';
import { Problem } from '../problem.ts';
import { allowedOriginsOf } from './addresses.ts';
import { principalOf, SESSION_COOKIE } from './credentials.ts';

export function bearerOf(request: FastifyRequest): string | undefined {
  return /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
}

/** A caller that sent an Authorization header is judged by it alone, whatever cookie came along. */
export function secretOf(request: FastifyRequest): string | undefined {
  return request.headers.authorization === undefined ? request.cookies[SESSION_COOKIE] : bearerOf(request);
}

export async function authenticate(services: Services, secret: string | undefined): Promise<Principal> {
  const principal = await principalOf(readerFor(services), secret);
  if (principal) return principal;
  const detail = secret
    ? 'This token or sign-in is unknown, expired or revoked.'
    : 'Sign in, or send a bearer token.';
  throw new Problem(401, 'unauthenticated', detail);
}

function isOwnOrigin({ headers: { origin }, host, server }: FastifyRequest): boolean {
  const addresses = server.ownAddresses;
  if (allowedOriginsOf(addresses).some((allowed) => allowed === origin)) return true;
  // A proxy may rewrite Host, and hides whether the browser used HTTPS.
  if (addresses.publicUrl) return origin === new URL(addresses.publicUrl).origin;
  return URL.parse(origin ?? '')?.host === host;
}

/** A browser attaches cookies to other sites' requests, and opens WebSockets without asking CORS. */
export function requireOwnOrigin(request: FastifyRequest): void {
  const { origin, 'sec-fetch-site': site = 'same-origin' } = request.headers;
  if (origin === undefined ? site === 'same-origin' : isOwnOrigin(request)) return;
  const detail =
    'Requests from pages of another origin are refused. The server names its own with --public-url, and others with --allow-origin.';
  throw new Problem(403, 'foreign_origin', detail);
}
