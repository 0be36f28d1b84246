import type { ModuleManifest, ModuleManifestCaseType } from '#generated/api.ts';
import type { Change } from '#server/platform/context.ts';
import { conflict } from '#server/platform/problem.ts';
import { updateRow } from '#server/platform/store/rows.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { manifestOfCase } from '../journeys/manifest-of-case.ts';
import { caseTypeOf } from '../journeys/manifests.ts';
import type { CaseRow } from './tables.ts';

/**
 * A customer's request arrives with the default type, and an engineer says what it really is. The type decides
 * what proof the case needs, so it is set once, and before any work.
 */
export async function isTypeSettled(db: Database, row: CaseRow, manifest: ModuleManifest): Promise<boolean> {
  const work = db
    .selectFrom('cards')
    .select('seq_no')
    .where('case_id', '=', row.id)
    .where('kind', 'in', ['stage', 'write', 'claim'])
    .limit(1);
  return row.case_type !== caseTypeOf(manifest).key || (await work.executeTakeFirst()) !== undefined;
}

/** Gives the type if it changed. */
export async function setCaseType(
  { db }: Change,
  row: CaseRow,
  key: string | undefined,
): Promise<ModuleManifestCaseType | undefined> {
  if (key === undefined || key === row.case_type) return undefined;
  const manifest = await manifestOfCase(db, row.id);
  const type = caseTypeOf(manifest, key);
  if (await isTypeSettled(db, row, manifest))
    conflict('type_settled', `The type of ${row.id} is settled: it was chosen, or work has begun under it.`);
  await updateRow(db, 'cases', row.id, { case_type: key, stage: type.entry_stage });
  return type;
}

export async function setStage({ db }: Change, caseId: string, stage: string): Promise<void> {
  await updateRow(db, 'cases', caseId, { stage });
}
