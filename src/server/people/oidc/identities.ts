import { excerpt } from '#core/text/words.ts';
import type { OidcFailure, Role } from '#generated/api.ts';
import { revokeCredentials } from '#server/platform/auth/credentials.ts';
import type { Change } from '#server/platform/context.ts';
import { recordAccessChange } from '#server/platform/control-changes.ts';
import { insertRows } from '#server/platform/store/rows.ts';
import { addPerson, dropPassword, findPerson } from '../accounts/people.ts';
import { openSession, type OpenedSession } from '../accounts/sessions.ts';
import type { Claims } from './provider.ts';

const LONGEST_NAME = 200;

function textOf(claim: unknown): string | undefined {
  return typeof claim === 'string' && claim.trim() !== '' ? claim : undefined;
}

async function followGroups(change: Change, id: string, roles: Role[]): Promise<void> {
  const { db } = change;
  const held = await db.selectFrom('principal_roles').select('role').where('principal_id', '=', id).execute();
  if (held.length === roles.length && held.every(({ role }) => roles.includes(role))) return;
  await db.deleteFrom('principal_roles').where('principal_id', '=', id).execute();
  for (const role of roles) await insertRows(db, 'principal_roles', { principal_id: id, role });
  await db
    .updateTable('principals')
    .set((row) => ({ row_version: row('row_version', '+', 1) }))
    .where('id', '=', id)
    .execute();
  if (roles.length === 0) await revokeCredentials(change, id);
  await recordAccessChange(change, { type: 'principal', id }, 'follow_groups', {
    roles: roles.join(',') || 'none',
  });
}

/** Gives a newcomer an account, or the staff account of their address if the provider vouches for that address. */
async function enrol(change: Change, claims: Claims, roles: Role[]): Promise<string | undefined> {
  const { db } = change;
  const email = textOf(claims.email);
  const namesake = email === undefined ? undefined : await findPerson(db, 'email', email);
  if (namesake) {
    const otherSubject = await db
      .selectFrom('oidc_identities')
      .select('subject')
      .where('principal_id', '=', namesake.id)
      .where('issuer', '=', claims.iss)
      .executeTakeFirst();
    // Entra has no `email_verified`, and says instead that the owner of the address's domain is verified.
    if ((claims.email_verified ?? claims.xms_edov) !== true || namesake.customer_id !== null || otherSubject)
      return undefined;
    await dropPassword(change, namesake.id);
  }
  const name = excerpt(
    textOf(claims.name) ?? textOf(claims.preferred_username) ?? email ?? claims.sub,
    LONGEST_NAME,
  );
  const id = namesake?.id ?? (await addPerson(change, { name, email, roles }));
  await insertRows(db, 'oidc_identities', { issuer: claims.iss, subject: claims.sub, principal_id: id });
  await recordAccessChange(change, { type: 'principal', id }, 'link_oidc');
  return id;
}

/** A refusal is a value, because the loss of roles that causes one must still commit. */
export async function admit(
  change: Change,
  claims: Claims,
  roles: Role[],
): Promise<OpenedSession | OidcFailure> {
  const known = await change.db
    .selectFrom('oidc_identities')
    .select('principal_id')
    .where('issuer', '=', claims.iss)
    .where('subject', '=', claims.sub)
    .executeTakeFirst();
  if (!known && roles.length === 0) return 'no_role';
  const id = known?.principal_id ?? (await enrol(change, claims, roles));
  if (id === undefined) return 'email_taken';

  await followGroups(change, id, roles);
  if (roles.length === 0) return 'no_role';
  if ((await findPerson(change.db, 'id', id))?.disabled_at) return 'account_disabled';
  return openSession(change, id, 'oidc');
}
