import type { Module, ModuleLink, ModuleManifest } from '#generated/api.ts';
import type { Change } from '#server/platform/context.ts';
import { recordControlChange } from '#server/platform/control-changes.ts';
import { refuseModule } from '#server/platform/modules.ts';
import { badField, conflict, notFound } from '#server/platform/problem.ts';
import { prepared } from '#server/platform/store/prepared.ts';
import { insertRows } from '#server/platform/store/rows.ts';
import type { Database } from '#server/platform/store/tables.ts';
import starter from './defaults/starter.yaml';
import { DEFAULT_MANIFESTS, manifestsInForce, putManifest } from './manifests.ts';

const MOST_MODULES = 50;

const selectRetired = prepared([], (db) => db.selectFrom('retired_modules').select('module'));

async function readModules(db: Database): Promise<{ manifest: ModuleManifest; retired: boolean }[]> {
  const retired = (await selectRetired(db, {})).map(({ module }) => module);
  return (await manifestsInForce(db)).map((manifest) => ({
    manifest,
    retired: retired.includes(manifest.module),
  }));
}

export async function everyModule(db: Database): Promise<ModuleLink[]> {
  return (await readModules(db)).map(({ manifest: { module, title }, retired }) => ({
    module,
    title,
    retired,
  }));
}

export async function manifestsInUse(db: Database): Promise<ModuleManifest[]> {
  return (await readModules(db)).flatMap(({ manifest, retired }) => (retired ? [] : manifest));
}

export async function manifestForNewCase(
  db: Database,
  module: Module,
  pointer: string,
): Promise<ModuleManifest> {
  const all = await readModules(db);
  const { manifest, retired } =
    all.find((each) => each.manifest.module === module) ??
    refuseModule(
      pointer,
      all.flatMap((each) => (each.retired ? [] : each.manifest.module)),
    );
  return retired
    ? badField(pointer, 'module_retired', `is ${manifest.title}, which has been retired`)
    : manifest;
}

/** For work that must not be turned away because the usual module for it has been retired. */
export async function moduleOrFirst(db: Database, wanted: Module): Promise<Module> {
  const all = await everyModule(db);
  return all.some(({ module, retired }) => module === wanted && retired)
    ? (all.find(({ retired }) => !retired)?.module ?? wanted)
    : wanted;
}

/** Customers choose among the built-in modules. Those that an admin adds are for staff, and are not even named to them. */
export function moduleForRequest(db: Database, wanted: Module = 'support'): Promise<Module> {
  const offered = Object.keys(DEFAULT_MANIFESTS);
  return offered.includes(wanted) ? moduleOrFirst(db, wanted) : refuseModule('/module', offered);
}

async function recordModule(change: Change, link: ModuleLink, action: string): Promise<ModuleLink> {
  await recordControlChange(change, { target: { type: 'module', id: link.module }, action });
  return link;
}

export async function addModule(change: Change, wanted: Omit<ModuleLink, 'retired'>): Promise<ModuleLink> {
  const all = await everyModule(change.db);
  const module = wanted.module;
  const title = wanted.title.trim();
  if (all.some((each) => each.module === module))
    badField('/module', 'id_taken', 'is already the key of a module');
  if (all.length >= MOST_MODULES) conflict('too_many_modules', `The limit is ${MOST_MODULES} modules.`);
  await putManifest(change, { ...(starter as ModuleManifest), module, title });
  return recordModule(change, { module, title, retired: false }, 'add');
}

export async function setRetired(change: Change, module: Module, retired: boolean): Promise<ModuleLink> {
  const all = await everyModule(change.db);
  const link = all.find((each) => each.module === module) ?? notFound('module', module);
  if (link.retired === retired) return link;
  if (retired && all.every((each) => each.retired || each === link))
    conflict('last_module', 'This is the only module in use, and every case needs one.');
  await (retired
    ? insertRows(change.db, 'retired_modules', { module })
    : change.db.deleteFrom('retired_modules').where('module', '=', module).execute());
  return recordModule(change, { ...link, retired }, retired ? 'retire' : 'reinstate');
}
