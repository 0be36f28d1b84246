import { randomBytes } from 'node:crypto';
import { sha256Hex } from '../../../core/hash.ts';
import type { Change, Principal, Reader } from '../context.ts';
import { prepared } from '../store/prepared.ts';
import { recordAccessChange } from './principals.ts';

export const SESSION_COOKIE = 'countersign_session';

interface NewCredential {
  principalId: string;
  kind: 'token' | 'session';
  label: string;
  expiresAt?: string;
  secret?: string;
}

/** Stores only the secret's hash. It is random and long, so a fast hash is enough. */
export async function issueCredential(
  change: Change,
  {
    principalId,
    kind,
    label,
    expiresAt,
    secret = `cs_${randomBytes(32).toString('base64url')}`,
  }: NewCredential,
): Promise<{ id: string; secret: string }> {
  const id = await change.nextId('TK');
  await change.db
    .insertInto('credentials')
    .values({
      id,
      secret_hash: sha256Hex(secret),
      principal_id: principalId,
      kind,
      label,
      created_at: change.now,
      expires_at: expiresAt,
    })
    .execute();
  await recordAccessChange(change, { type: kind, id }, 'issue', { principal_id: principalId });
  return { id, secret };
}

const selectHolder = prepared((db, { hash }: { hash: string }) =>
  db
    .selectFrom('credentials')
    .innerJoin('principals', 'principals.id', 'credentials.principal_id')
    .leftJoin('principal_roles', 'principal_roles.principal_id', 'principals.id')
    .select(['principals.id', 'principals.kind', 'name', 'customer_id', 'role', 'expires_at'])
    .where('secret_hash', '=', hash)
    .where('revoked_at', 'is', null)
    .where('disabled_at', 'is', null)
    .orderBy('role'),
);

/** Who holds this secret now. Read afresh each time, so that revoking takes effect at once. */
export async function principalOf(
  { db, now }: Reader,
  secret: string | undefined,
): Promise<Principal | undefined> {
  if (!secret) return undefined;
  const rows = await selectHolder(db, { hash: sha256Hex(secret) });
  const [first] = rows;
  if (!first || (first.expires_at !== null && first.expires_at <= now)) return undefined;
  const { id, kind, name, customer_id } = first;
  return { id, kind, name, customer_id, roles: rows.flatMap(({ role }) => role ?? []) };
}
