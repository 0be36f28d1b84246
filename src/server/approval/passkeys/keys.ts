import { hashJson } from '#core/json/hash.ts';
import { isSignedBy } from '#core/proof/assertion.ts';
import { fingerprintOf, type EnrolledKey } from '#core/proof/passkey.ts';
import type { PasskeyAssertion, PasskeyList } from '#generated/api.ts';
import type { Change } from '#server/platform/context.ts';
import { recordControlChange } from '#server/platform/control-changes.ts';
import { ledgerOrigin, recordAt } from '#server/platform/ledger.ts';
import { updateRow } from '#server/platform/store/rows.ts';
import type { Database } from '#server/platform/store/tables.ts';
import type { PasskeyRow } from './tables.ts';

export const enrolledKeyOf = ({
  principal_id,
  credential_id,
  public_key,
  rp_id,
}: EnrolledKey): EnrolledKey => ({
  principal_id,
  credential_id,
  public_key,
  rp_id,
});

export function findPasskey(
  db: Database,
  by: 'id' | 'credential_id',
  value: string,
): Promise<PasskeyRow | undefined> {
  return db.selectFrom('passkeys').selectAll().where(by, '=', value).executeTakeFirst();
}

export async function passkeysOf(db: Database, principalId: string): Promise<PasskeyList> {
  const rows = await db
    .selectFrom('passkeys')
    .selectAll()
    .where('principal_id', '=', principalId)
    .orderBy('enrolled_seq')
    .execute();
  const inForce = rows.filter(({ removed_seq }) => removed_seq === null);
  return {
    origin: await ledgerOrigin(db),
    changes: 2 * rows.length - inForce.length,
    items: inForce.map((row) => {
      const { id, name, credential_id, rp_id, enrolled_at } = row;
      return {
        id,
        name,
        credential_id,
        rp_id,
        enrolled_at,
        fingerprint: fingerprintOf(hashJson(enrolledKeyOf(row))),
      };
    }),
  };
}

/** The passkey that signed, if it was this person's by the ledger's record, and was in force at `seqNo`. */
export async function signerOf(
  db: Database,
  signed: { principalId: string; assertion: PasskeyAssertion; challenge: string; seqNo?: number },
): Promise<PasskeyRow | undefined> {
  const { principalId, assertion, challenge, seqNo = Number.MAX_SAFE_INTEGER } = signed;
  const key = await findPasskey(db, 'credential_id', assertion.credential_id);
  if (key?.principal_id !== principalId || (key.removed_seq ?? Infinity) < seqNo) return undefined;
  const isOnRecord = (await recordAt(db, key.enrolled_seq))?.hashes.passkey === hashJson(enrolledKeyOf(key));
  return isOnRecord && (await isSignedBy(key, assertion, challenge)) ? key : undefined;
}

export async function recordPasskey(
  change: Change,
  id: string,
  key: EnrolledKey,
  action: string,
): Promise<number> {
  const record = await recordControlChange(change, {
    kind: 'access.changed',
    target: { type: 'passkey', id },
    action,
    lineage: { principal_id: key.principal_id },
    hashes: { passkey: hashJson(enrolledKeyOf(key)) },
  });
  return record.seq_no;
}

export async function dropPasskey(change: Change, key: PasskeyRow, action: string): Promise<void> {
  await updateRow(change.db, 'passkeys', key.id, {
    removed_seq: await recordPasskey(change, key.id, key, action),
  });
}

/** For a person who has lost them all. */
export async function resetPasskeys(change: Change, principalId: string): Promise<void> {
  const inForce = change.db
    .selectFrom('passkeys')
    .selectAll()
    .where('principal_id', '=', principalId)
    .where('removed_seq', 'is', null);
  for (const key of await inForce.execute()) await dropPasskey(change, key, 'reset_passkey');
}
