import { dayOf, EVERY_CONNECTOR, usualReviewDay } from '#core/access/register-rules.ts';
import { parseInstant } from '#core/time/instant.ts';
import type { ConnectorCapabilityOperation, NewRegisterEntry } from '#generated/api.ts';
import type { Reader } from '#server/platform/context.ts';
import { modulesAsked } from '#server/platform/modules.ts';
import { badField } from '#server/platform/problem.ts';
import type { EntryRow } from './tables.ts';

declare module '#server/platform/context.ts' {
  interface Lookups {
    /** Every connector's id, with those of its operations that only read. */
    connectorReads: (reader: Reader) => Promise<Map<string, ConnectorCapabilityOperation[]>>;
  }
}

type Terms = Partial<Omit<NewRegisterEntry, 'id' | 'kind'>>;

export function nextReviewDay({ now }: Reader, day = usualReviewDay(now)): string {
  if (!parseInstant(`${day}T00:00:00Z`))
    badField('/review_by', 'no_such_day', 'is not a day of the calendar');
  return day < dayOf(now) ? badField('/review_by', 'in_the_past', 'must not be in the past') : day;
}

async function requireStaff({ db }: Reader, id: string): Promise<void> {
  const owner = await db
    .selectFrom('principals')
    .select('id')
    .where('id', '=', id)
    .where('kind', '=', 'person')
    .where('customer_id', 'is', null)
    .where('disabled_at', 'is', null)
    .executeTakeFirst();
  if (!owner) badField('/owner_id', 'unknown_owner', 'must be a current member of staff');
}

async function requireConnectors(reader: Reader, kind: EntryRow['kind'], ids: string[]): Promise<void> {
  if (kind === 'model' && ids.length > 0)
    badField('/connectors', 'model_has_no_reach', 'must be empty for a model');
  const known = [EVERY_CONNECTOR, ...(await reader.services.lookups.connectorReads(reader)).keys()];
  const unknown = ids.find((id) => !known.includes(id));
  if (unknown !== undefined)
    badField('/connectors', 'unknown_connector', `names ${unknown}, which is not a connector`);
}

/** Checks the terms that are given, and gives the columns that they change. */
export async function columnsFor(
  reader: Reader,
  kind: EntryRow['kind'],
  terms: Terms,
): Promise<Partial<EntryRow>> {
  const { name, purpose, provider, owner_id, data_classes, connectors, modules, case_types, review_by } =
    terms;
  const limit = (list: string[]): string | null => (list.length > 0 ? JSON.stringify(list) : null);
  if (owner_id !== undefined) await requireStaff(reader, owner_id);
  for (const module of modules ?? []) await modulesAsked(reader, module, '/modules');
  if (connectors) await requireConnectors(reader, kind, connectors);
  return {
    ...(name && { name: name.trim() }),
    ...(purpose && { purpose: purpose.trim() }),
    ...(provider && { provider: provider.trim() }),
    ...(owner_id && { owner_id }),
    ...(data_classes && { data_classes: JSON.stringify(data_classes) }),
    ...(connectors && { connectors: JSON.stringify(connectors) }),
    ...(modules && { modules: limit(modules) }),
    ...(case_types && { case_types: limit(case_types) }),
    ...(review_by && { review_by: nextReviewDay(reader, review_by) }),
  };
}
