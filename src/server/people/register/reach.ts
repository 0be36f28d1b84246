import { can, type RegisterTerms } from '#core/access/can.ts';
import type { DataClass } from '#generated/api.ts';
import { prepared } from '#server/platform/store/prepared.ts';
import type { Database } from '#server/platform/store/tables.ts';

const selectTerms = prepared(['id'], (db, { id }) =>
  db
    .selectFrom('register_entries')
    .select(['connectors', 'data_classes', 'modules', 'case_types'])
    .where('id', '=', id)
    .where('kind', '=', 'agent')
    .where('state', '!=', 'retired'),
);

/** Undefined for an agent that has no entry, or a retired one. The register does not list people. */
export async function registerTerms(db: Database, id: string): Promise<RegisterTerms | undefined> {
  const [entry] = await selectTerms(db, { id });
  return (
    entry && {
      connectors: JSON.parse(entry.connectors) as string[],
      data_classes: JSON.parse(entry.data_classes) as DataClass[],
      modules: JSON.parse(entry.modules ?? 'null') as string[] | null,
      case_types: JSON.parse(entry.case_types ?? 'null') as string[] | null,
    }
  );
}

/** For an agent that is not the caller, as when the server runs its write. */
export async function mayReach(db: Database, id: string, connector_id: string): Promise<boolean> {
  const terms = await registerTerms(db, id);
  return can({ id, name: id, kind: 'agent', roles: ['agent'], customer_id: null, terms }, 'reach', {
    connector_id,
  });
}

/** Whether the register lists a model that is in use under this name or id. */
export async function isRegisteredModel(db: Database, name: string): Promise<boolean> {
  const models = await db
    .selectFrom('register_entries')
    .select(['id', 'name'])
    .where('kind', '=', 'model')
    .where('state', '!=', 'retired')
    .execute();
  return models.some((model) =>
    [model.id, model.name].some((each) => each.trim().toLowerCase() === name.toLowerCase()),
  );
}
