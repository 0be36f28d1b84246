import { randomBytes } from 'node:crypto';
import { sha256Hex } from '#core/json/hash.ts';
import { secondsAfter } from '#core/time/instant.ts';
import type { LinkPurpose } from '#generated/api.ts';
import { linkTo } from '#server/platform/auth/addresses.ts';
import { SYSTEM, type Change, type Reader, type Services } from '#server/platform/context.ts';
import { query, rawRoute, type Input } from '#server/platform/handlers.ts';
import { badField, Problem } from '#server/platform/problem.ts';
import { insertRows } from '#server/platform/store/rows.ts';
import { transact } from '#server/platform/transact.ts';
import { hashPassword } from './passwords.ts';
import { addPerson, asOwner, findPerson, hasAdmin, setPassword, type PersonRow } from './people.ts';
import { handOver, openSession } from './sessions.ts';
import { forgetAttempts } from './throttle.ts';

const DAY_S = 86_400;
const LIFETIME_S: Record<LinkPurpose, number> = { setup: DAY_S, invitation: 7 * DAY_S, reset: DAY_S };

export async function issueLink(
  change: Change,
  purpose: LinkPurpose,
  principal_id: string | null,
): Promise<{ link: string; expires_at: string }> {
  const token = randomBytes(32).toString('base64url');
  const expires_at = secondsAfter(change.now, LIFETIME_S[purpose]);
  await insertRows(change.db, 'account_links', {
    token_hash: sha256Hex(token),
    principal_id,
    purpose,
    expires_at,
  });
  // Browsers send no fragment, so the token stays out of every proxy's log.
  return { link: await linkTo(change, `/welcome#${token}`), expires_at };
}

/** A link that makes the first admin, unless there is an admin. */
export function issueSetupLink(services: Services): Promise<string | undefined> {
  return transact(services, SYSTEM, async (change) =>
    (await hasAdmin(change.db)) ? undefined : (await issueLink(change, 'setup', null)).link,
  );
}

async function findLink(
  { db, now }: Reader,
  token: string,
): Promise<{ purpose: LinkPurpose; person: PersonRow | undefined }> {
  const link = await db
    .selectFrom('account_links')
    .selectAll()
    .where('token_hash', '=', sha256Hex(token.trim()))
    .where('expires_at', '>', now)
    .executeTakeFirst();
  const person = link?.principal_id ? await findPerson(db, 'id', link.principal_id) : undefined;
  if (link && (person ? person.disabled_at === null : !(await hasAdmin(db))))
    return { purpose: link.purpose, person };
  throw new Problem(410, 'link_unusable', 'This link has been used, has expired, or was not copied whole.');
}

async function addFirstAdmin(
  change: Change,
  admin: Input<'acceptAccountLink'>['body']['first_admin'],
): Promise<string> {
  if (!admin) badField('/first_admin', 'required', 'is needed with the link that makes the first admin');
  await change.db.deleteFrom('account_links').where('purpose', '=', 'setup').execute();
  return addPerson(change, { ...admin, roles: ['admin'] });
}

export const readAccountLink = query('readAccountLink', async (reader, { body }) => {
  const { purpose, person } = await findLink(reader, body.token);
  return { purpose, name: person?.name ?? null, email: person?.email ?? null };
});

export const acceptAccountLink = rawRoute('acceptAccountLink', async (exchange, { body }) => {
  // Looked up first, so that only the holder of a link can make the server run scrypt.
  const { person } = await findLink(exchange.reader, body.token);
  const hash = await hashPassword(body.password);

  const session = await transact(
    exchange.reader.services,
    person ? asOwner(person) : SYSTEM,
    async (change) => {
      await findLink(change, body.token);
      const id = person?.id ?? (await addFirstAdmin(change, body.first_admin));
      await setPassword(change, id, hash);
      if (person?.email) await forgetAttempts(change.db, person.email);
      return openSession(change, id, 'password');
    },
  );
  return handOver(exchange, session);
});
