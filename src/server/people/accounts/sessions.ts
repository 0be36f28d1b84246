import type { CookieSerializeOptions } from '@fastify/cookie';
import { sha256Hex } from '#core/json/hash.ts';
import { secondsAfter } from '#core/time/instant.ts';
import type { Session } from '#generated/api.ts';
import { allowedOriginsOf, serverUrlFor } from '#server/platform/auth/addresses.ts';
import { issueCredential, principalOf, SESSION_COOKIE } from '#server/platform/auth/credentials.ts';
import type { Change, Services } from '#server/platform/context.ts';
import { recordAccessChange } from '#server/platform/control-changes.ts';
import { rawRoute } from '#server/platform/handlers.ts';
import type { Exchange } from '#server/platform/pipeline.ts';
import { transact } from '#server/platform/transact.ts';

export type OpenedSession = Session & { secret: string };

const sessionSeconds = ({ settings }: Services): number => Math.ceil(settings.SESSION_HOURS * 3600);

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
  const expiresAt = secondsAfter(change.now, sessionSeconds(change.services));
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
  const maxAge = sessionSeconds(exchange.reader.services);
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
