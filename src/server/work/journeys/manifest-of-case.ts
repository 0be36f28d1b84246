import type { ModuleManifest, ModuleManifestCaseType } from '#generated/api.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { findCase } from '../cases/queries.ts';
import { caseTypeOf, manifestsOf } from './manifests.ts';

export async function manifestOfCase(db: Database, caseId: string): Promise<ModuleManifest> {
  const row = await findCase(db, caseId);
  return (await manifestsOf(db, [row]))(row);
}

export async function typeOfCase(db: Database, caseId: string): Promise<ModuleManifestCaseType> {
  const row = await findCase(db, caseId);
  return caseTypeOf((await manifestsOf(db, [row]))(row), row.case_type);
}
