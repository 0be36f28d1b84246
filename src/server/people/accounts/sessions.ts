import type { CookieSerializeOptions } from '@fastify/cookie';
import { sha256Hex } from '#core/json/hash.ts';
import { secondsAfter } from '#core/time/instant.ts';
import type { Session } from '#generated/api.ts';
import { allowedOriginsOf, serverUrlFor } from '#server/platform/auth/addresses.ts';
import { issueCredential, principalOf, SESSION_COOKIE } from '#server/platform/auth/credentials.ts';
import { recordAccessChange } from '#server/platform/auth/principals.ts';
import type { Change, ServerOptions } from '#server/platform/context.ts';
import { rawRoute, type Exchange } from '#server/platform/handlers.ts';
import { transact } from '#server/platform/transact.ts';

const DEFAULT_SESSION_HOURS = 12;
const MOST_SESSION_HOURS = 720;

export type OpenedSession = Session & { secret: string };

export function sessionSeconds({ env }: Pick<ServerOptions, 'env'>): number {
  const hours = Number(env.COUNTERSIGN_SESSION_HOURS?.trim() || DEFAULT_SESSION_HOURS);
  if (hours > 0 && hours <= MOST_SESSION_HOURS) return Math.ceil(hours * 3600);
  throw new Error(`COUNTERSIGN_SESSION_HOURS must be a number above 0 and at most ${MOST_SESSION_HOURS}.`);
}

export function cookieOptions({ request, reader: { services } }: Exchange): CookieSerializeOptions {
  const secure = serverUrlFor(request, services).startsWith('https:');
  // A console on another site gets the cookie only with `none`, which browsers take only over HTTPS.
  const sameSite = secure && allowedOriginsOf(services.options).length > 0 ? 'none' : 'lax';
  return { path: services.options.basePath || '/', httpOnly: true, secure, sameSite };
}

export async function openSession(
  change: Change,
  personId: string,
  method: 'password' | 'oidc',
): Promise<OpenedSession> {
  const expiresAt = secondsAfter(change.now, sessionSeconds(change.services.options));
  const { secret } = await issueCredential(change, {
    principalId: personId,
    kind: 'session',
    label: method,
    expiresAt,
  });
  return { person_id: personId, expires_at: expiresAt, secret };
}

/** Puts the secret in the cookie, and gives what is left for the body. */
export function handOver(exchange: Exchange, { secret, ...session }: OpenedSession): Session {
  const maxAge = sessionSeconds(exchange.reader.services.options);
  exchange.reply.setCookie(SESSION_COOKIE, secret, { ...cookieOptions(exchange), maxAge });
  return session;
}

export const signOut = rawRoute('signOut', async (exchange) => {
  const secret = exchange.request.cookies[SESSION_COOKIE] ?? '';
  const person = await principalOf(exchange.reader, secret);
  if (person) {
    await transact(exchange.reader.services, person, async (change) => {
      const session = await change.db
        .updateTable('credentials')
        .set({ revoked_at: change.now })
        .where('secret_hash', '=', sha256Hex(secret))
        .where('kind', '=', 'session')
        .returning('id')
        .executeTakeFirst();
      if (session) await recordAccessChange(change, { type: 'session', id: session.id }, 'sign_out');
    });
  }
  return exchange.reply.clearCookie(SESSION_COOKIE, cookieOptions(exchange)).send();
});
