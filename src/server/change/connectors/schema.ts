import { LIMITS } from '#core/service/limits.ts';
import { fitting } from '#core/writes/stored-effect.ts';
import type { ConnectorTable } from '#generated/api.ts';
import { query } from '#server/platform/handlers.ts';
import { skippedBy } from '#server/platform/paging.ts';
import { conflict, notFound } from '#server/platform/problem.ts';
import { refuseIfStopped } from '../kill-switch/stops.ts';
import {
  connectorFor,
  findConnector,
  findConnectorRow,
  settingsOf,
  type RegisteredConnector,
} from './registry.ts';
import { checkedSettings } from './settings.ts';

async function tablesOf({ connector }: RegisteredConnector): Promise<ConnectorTable[]> {
  const result =
    (await connector.schema?.()) ?? conflict('no_schema', 'Only a connector to a database has a schema.');
  return result.ok ? result.value : conflict('target_unreachable', result.refusal.reason);
}

export const getSchema = query('getConnectorSchema', async (reader, { params: { id }, query: filter }) => {
  const { actor } = reader;
  const target = (await findConnector(reader, id)) ?? notFound('connector', id);
  const isAgent = actor.kind === 'agent';
  if (isAgent) await refuseIfStopped(reader, { agent_id: actor.id, connector_id: id });

  const skip = skippedBy(filter);
  const rest = (await tablesOf(target))
    .filter(
      ({ name, in_reach }) => (in_reach || actor.roles.includes('admin')) && name === (filter.table ?? name),
    )
    .slice(skip);
  const items = isAgent ? rest.slice(0, fitting(rest, LIMITS.agentReplyBytes).length || 1) : rest;
  return { items, next: items.length < rest.length ? String(skip + items.length) : null };
});

export const previewSchema = query('previewConnectorSchema', async ({ db, services }, { body }) => {
  const row = body.id === undefined ? undefined : await findConnectorRow(db, body.id);
  const target = connectorFor(
    services,
    'preview',
    checkedSettings(services, body.settings, row && settingsOf(row)),
  );
  const tables = await tablesOf(target);
  const missing = await target.connector.grants?.();
  const items = tables.map((table) => {
    const grants = missing?.ok ? missing.value.get(table.name) : undefined;
    return grants?.length ? { ...table, grants } : table;
  });
  return { items, next: null };
});
