import type { ModuleManifest, ModuleManifestClaimPolicy } from '#generated/api.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { findCase } from '../cases/queries.ts';
import { caseTypeOf, manifestsOf } from './manifests.ts';

export async function manifestOfCase(db: Database, caseId: string): Promise<ModuleManifest> {
  const row = await findCase(db, caseId);
  return (await manifestsOf(db, [row]))(row);
}

export async function claimPolicyOfCase(db: Database, caseId: string): Promise<ModuleManifestClaimPolicy> {
  const row = await findCase(db, caseId);
  return caseTypeOf((await manifestsOf(db, [row]))(row), row.case_type).claim_policy;
}
