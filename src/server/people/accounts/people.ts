import type { Principal } from '#core/access/can.ts';
import type { Role } from '#generated/api.ts';
import { revokeCredentials } from '#server/platform/auth/credentials.ts';
import { addPrincipal } from '#server/platform/auth/principals.ts';
import type { Change } from '#server/platform/context.ts';
import { recordAccessChange } from '#server/platform/control-changes.ts';
import { badField } from '#server/platform/problem.ts';
import type { Database, Tables } from '#server/platform/store/tables.ts';

export type PersonRow = Tables['principals'];

export function normalEmail(email: string): string {
  return email.trim().normalize('NFC').toLowerCase();
}

export function findPerson(db: Database, by: 'id' | 'email', value: string): Promise<PersonRow | undefined> {
  return db
    .selectFrom('principals')
    .selectAll()
    .where('kind', '=', 'person')
    .where(by, '=', by === 'email' ? normalEmail(value) : value)
    .executeTakeFirst();
}

export async function hasAdmin(db: Database): Promise<boolean> {
  const admin = await db
    .selectFrom('principals')
    .innerJoin('principal_roles', 'principal_id', 'id')
    .select('id')
    .where('role', '=', 'admin')
    .where('disabled_at', 'is', null)
    .limit(1)
    .executeTakeFirst();
  return admin !== undefined;
}

/** Names a person in the ledger for what they do to their own account, which takes no role. */
export function asOwner({ id, name, customer_id }: PersonRow): Principal {
  return { id, name, customer_id, kind: 'person', roles: [] };
}

/** An address as it is stored, provided that nobody has it. */
export async function freeEmail(db: Database, typed: string): Promise<string> {
  const holder = await findPerson(db, 'email', typed);
  return holder ? badField('/email', 'email_taken', `already belongs to ${holder.name}`) : normalEmail(typed);
}

export async function addPerson(
  change: Change,
  person: { name: string; email?: string; roles: Role[]; customer_id?: string },
): Promise<string> {
  const email = person.email && (await freeEmail(change.db, person.email));
  const id = await change.nextId('US');
  await addPrincipal(change, { ...person, id, kind: 'person', name: person.name.trim(), email });
  return id;
}

export async function dropLink({ db }: Change, personId: string): Promise<void> {
  await db.deleteFrom('account_links').where('principal_id', '=', personId).execute();
}

/** Ends every way in that a password gave: the password, its sessions and any link to choose one. */
export async function dropPassword(change: Change, personId: string): Promise<void> {
  await change.db.deleteFrom('passwords').where('principal_id', '=', personId).execute();
  await dropLink(change, personId);
  await revokeCredentials(change, personId, 'session');
}

export async function setPassword(change: Change, personId: string, hash: string): Promise<void> {
  await dropPassword(change, personId);
  await change.db.insertInto('passwords').values({ principal_id: personId, hash }).execute();
  await recordAccessChange(change, { type: 'principal', id: personId }, 'set_password');
}
