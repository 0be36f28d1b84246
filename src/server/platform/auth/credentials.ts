import { randomBytes } from 'node:crypto';
import type { Principal } from '#core/access/can.ts';
import { sha256Hex } from '#core/json/hash.ts';
import { SYSTEM, type Change, type Reader } from '../context.ts';
import { recordAccessChange } from '../control-changes.ts';
import { prepared } from '../store/prepared.ts';
import { insertRows } from '../store/rows.ts';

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
  await insertRows(change.db, 'credentials', {
    id,
    secret_hash: sha256Hex(secret),
    principal_id: principalId,
    kind,
    label,
    issued_by: kind === 'token' ? change.actor.id : null,
    created_at: change.now,
    expires_at: expiresAt,
  });
  await recordAccessChange(change, { type: kind, id }, 'issue', { principal_id: principalId });
  return { id, secret };
}

/** Ends someone's sessions and tokens, or only those of one kind. */
export async function revokeCredentials(
  { db, now }: Change,
  principalId: string,
  only?: NewCredential['kind'],
): Promise<void> {
  await db
    .updateTable('credentials')
    .set({ revoked_at: now })
    .where('principal_id', '=', principalId)
    .where('kind', 'in', only ? [only] : ['token', 'session'])
    .where('revoked_at', 'is', null)
    .execute();
}

/** An admin may issue a person's token only for reading, so it gains no role that the person is given later. */
export function isOnlyForReading(
  { id, kind }: Pick<Principal, 'id' | 'kind'>,
  issuedBy: string | null,
): boolean {
  return kind === 'person' && issuedBy !== null && issuedBy !== id && issuedBy !== SYSTEM.id;
}

const selectHolder = prepared(['hash'], (db, { hash }) =>
  db
    .selectFrom('credentials')
    .innerJoin('principals', 'principals.id', 'credentials.principal_id')
    .leftJoin('principal_roles', 'principal_roles.principal_id', 'principals.id')
    .select([
      'principals.id',
      'principals.kind',
      'name',
      'customer_id',
      'role',
      'expires_at',
      'issued_by',
      'first_used_at',
    ])
    .where('secret_hash', '=', hash)
    .where('revoked_at', 'is', null)
    .where('disabled_at', 'is', null)
    .orderBy('role'),
);

/** So that whoever connects an agent sees it arrive. Nothing waits for this, and the next call makes up for a failure. */
function noteFirstUse({ services, now }: Reader, secret: string): void {
  const note = services.store.write((db) =>
    db
      .updateTable('credentials')
      .set({ first_used_at: now })
      .where('secret_hash', '=', sha256Hex(secret))
      .where('first_used_at', 'is', null)
      .execute(),
  );
  note.catch(() => undefined);
}

/** Who holds this secret now. Read afresh each time, so that revoking takes effect at once. */
export async function principalOf(
  reader: Reader,
  secret: string | undefined,
): Promise<Principal | undefined> {
  const { db, now, services } = reader;
  if (!secret) return undefined;
  const rows = await selectHolder(db, { hash: sha256Hex(secret) });
  const [first] = rows;
  if (!first || (first.expires_at !== null && first.expires_at <= now)) return undefined;
  const { id, kind, name, customer_id, issued_by } = first;
  const roles = rows.flatMap(({ role }) => role ?? []);
  const isForReading = isOnlyForReading(first, issued_by);
  if (kind === 'agent' && first.first_used_at === null) noteFirstUse(reader, secret);
  const terms = kind === 'agent' ? await services.lookups.registerTerms(db, id) : undefined;
  return {
    id,
    kind,
    name,
    customer_id,
    terms,
    roles: roles.filter((role) => !isForReading || role === 'auditor'),
  };
}
