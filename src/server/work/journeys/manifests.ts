import { checkContract } from '#contracts/check.ts';
import { hashJson } from '#core/json/hash.ts';
import { listOf } from '#core/text/words.ts';
import type { Module, ModuleManifest, ModuleManifestCaseType } from '#generated/api.ts';
import type { Change } from '#server/platform/context.ts';
import { badField, notFound, refuseInvalid } from '#server/platform/problem.ts';
import type { Database } from '#server/platform/store/tables.ts';
import type { CaseRow } from '../cases/tables.ts';
import configuration from './defaults/configuration.yaml';
import development from './defaults/development.yaml';
import support from './defaults/support.yaml';

/** In force until another is published. */
export const DEFAULT_MANIFESTS = { support, configuration, development } as Record<Module, ModuleManifest>;

/** Stores a manifest under its hash, which is how a case holds on to the one that it began with. */
export async function keepManifest({ db }: Change, manifest: ModuleManifest): Promise<string> {
  const hash = hashJson(manifest);
  await db
    .insertInto('manifests')
    .values({ hash, body: JSON.stringify(manifest) })
    .onConflict((clash) => clash.doNothing())
    .execute();
  return hash;
}

/** Puts a manifest in force for the cases that open from now on. The caller records why. */
export async function putManifest(change: Change, manifest: ModuleManifest): Promise<void> {
  refuseInvalid(checkContract('module-manifest', manifest), 422, 'invalid_manifest');
  const hash = await keepManifest(change, manifest);
  await change.db
    .insertInto('manifests_in_force')
    .values({ module: manifest.module, hash })
    .onConflict((clash) => clash.column('module').doUpdateSet({ hash }))
    .execute();
}

/** That of every module, retired ones included. The built-in modules come first. */
export async function manifestsInForce(db: Database): Promise<ModuleManifest[]> {
  const published = await db
    .selectFrom('manifests_in_force')
    .innerJoin('manifests', 'manifests.hash', 'manifests_in_force.hash')
    .select('body')
    .orderBy('module')
    .execute();
  const all = [
    ...Object.values(DEFAULT_MANIFESTS),
    ...published.map(({ body }) => JSON.parse(body) as ModuleManifest),
  ];
  return [...new Map(all.map((manifest) => [manifest.module, manifest])).values()];
}

/** Reads the manifests of some cases in one query, and gives a look-up for them. */
export async function manifestsOf(
  db: Database,
  cases: readonly Pick<CaseRow, 'manifest_hash'>[],
): Promise<(row: Pick<CaseRow, 'manifest_hash'>) => ModuleManifest> {
  const hashes = [...new Set(cases.map((row) => row.manifest_hash))];
  const rows =
    hashes.length === 0
      ? []
      : await db.selectFrom('manifests').selectAll().where('hash', 'in', hashes).execute();
  const byHash = new Map(rows.map(({ hash, body }) => [hash, JSON.parse(body) as ModuleManifest]));
  return ({ manifest_hash }) => byHash.get(manifest_hash) ?? notFound('manifest', manifest_hash);
}

/** A misspelt type is refused, since the type decides what a claim must prove. */
export function caseTypeOf({ case_types, title }: ModuleManifest, wanted?: string): ModuleManifestCaseType {
  const found = case_types.find(({ key }) => wanted === undefined || key === wanted);
  const known = case_types.map(({ key }) => key);
  return found ?? badField('/case_type', 'unknown_case_type', `must be ${listOf(known, 'or')} in ${title}`);
}
