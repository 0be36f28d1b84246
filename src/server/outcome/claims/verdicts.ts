import { chooserOf } from '#core/claims/chosen-by.ts';
import { closingRule } from '#core/claims/closing.ts';
import type { CaseVerdict } from '#generated/api.ts';
import type { Change } from '#server/platform/context.ts';
import { conflict } from '#server/platform/problem.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { typeOfCase } from '#server/work/index.ts';
import { findingsOf } from './statement.ts';
import type { ClaimRow } from './tables.ts';

export function latestClaimRow(db: Database, caseId: string): Promise<ClaimRow | undefined> {
  return db
    .selectFrom('claims')
    .selectAll()
    .where('case_id', '=', caseId)
    .orderBy('seq_no', 'desc')
    .limit(1)
    .executeTakeFirst();
}

export function claimsOfCase(db: Database, caseId: string): Promise<{ id: string }[]> {
  return db.selectFrom('claims').select('id').where('case_id', '=', caseId).execute();
}

export async function verdictOfCase(db: Database, caseId: string): Promise<CaseVerdict> {
  const { claim_policy: policy } = await typeOfCase(db, caseId);
  const row = await latestClaimRow(db, caseId);
  if (!row) return { claim: null, policy, ...closingRule(undefined, policy) };
  const { id, seq_no, state } = row;
  const { verdict, remarks, evidence } = findingsOf(row);
  const chosen_by = chooserOf(state, evidence);
  return { claim: { id, seq_no, state, verdict, remarks, chosen_by }, policy, ...closingRule(state, policy) };
}

/** Refuses to close a case, or to ask for its acceptance, against its verdict. */
export async function requireVerdictAllows(
  db: Database,
  caseId: string,
  step: 'close' | 'ask for acceptance of',
): Promise<void> {
  const { closing, explanation } = await verdictOfCase(db, caseId);
  if (closing === 'blocked') conflict('verdict_blocks', `You cannot ${step} ${caseId} yet. ${explanation}`);
}

/** Withdraws the case's verdict until it has been worked out again. */
export async function recheckVerdict({ db }: Change, caseId: string): Promise<void> {
  await db
    .updateTable('claims')
    .set((row) => ({ state: 'checking', row_version: row('row_version', '+', 1) }))
    .where('case_id', '=', caseId)
    .where('superseded_by', 'is', null)
    .execute();
}
