import type { Erasure, ErasureFindings, ErasureTerms, LedgerRecord } from '#generated/api.ts';
import { actorsOf } from '#server/platform/auth/principals.ts';
import type { Change, Services } from '#server/platform/context.ts';
import { recordControlChange } from '#server/platform/control-changes.ts';
import { decrypt, KEY_LOST } from '#server/platform/encryption.ts';
import { conflict, notFound } from '#server/platform/problem.ts';
import { updateRow } from '#server/platform/store/rows.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { updateInboxItem } from '#server/work/index.ts';
import type { ErasureRow } from './tables.ts';

export async function findErasure(db: Database, id: string): Promise<ErasureRow> {
  return (
    (await db.selectFrom('erasures').selectAll().where('id', '=', id).executeTakeFirst()) ??
    notFound('erasure', id)
  );
}

export function termsWithValues(services: Services, { terms, secret }: ErasureRow): ErasureTerms {
  const values =
    secret && (decrypt(services, secret) ?? conflict('key_lost', `What it is to erase ${KEY_LOST}.`));
  return {
    ...(JSON.parse(terms) as ErasureTerms),
    ...(values && { values: JSON.parse(values) as string[] }),
  };
}

export async function presentErasure(db: Database, row: ErasureRow): Promise<Erasure> {
  const { position, secret, must_compact, terms, found, fault, requested_by, decided_by, ...rest } = row;
  const actor = await actorsOf(db, [requested_by, decided_by]);
  return {
    ...rest,
    terms: JSON.parse(terms) as ErasureTerms,
    found: JSON.parse(found) as ErasureFindings,
    fault: fault ?? undefined,
    requested_by: actor(requested_by),
    decided_by: decided_by === null ? null : actor(decided_by),
  };
}

export function recordErasure(change: Change, id: string, action: string): Promise<LedgerRecord> {
  return recordControlChange(change, { target: { type: 'erasure', id }, action });
}

export async function advanceErasure(
  change: Change,
  id: string,
  action: string,
  update: Partial<ErasureRow>,
): Promise<ErasureRow> {
  const row_version = (await findErasure(change.db, id)).row_version + 1;
  await updateRow(change.db, 'erasures', id, { ...update, row_version });
  await updateInboxItem(change, id, { state: 'settled', row_version });
  await recordErasure(change, id, action);
  return findErasure(change.db, id);
}
