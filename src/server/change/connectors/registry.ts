import { createConnector, type Connector, type ConnectorSettings as Wiring } from '#connectors/index.ts';
import { hashJson } from '#core/json/hash.ts';
import type { ConnectorCapability, ConnectorCapabilityOperation, ConnectorSettings } from '#generated/api.ts';
import type { Reader, Services } from '#server/platform/context.ts';
import type { Database } from '#server/platform/store/tables.ts';
import type { ConnectorRow } from './tables.ts';

export interface RegisteredConnector {
  id: string;
  /** Holds no connection between calls, except under a lease. */
  connector: Connector;
  /** Only the rows that the settings allow. Ask this, and not the connector's own. */
  capability: ConnectorCapability;
  /** Changes when the connector is pointed at another system. */
  targetHash: string;
}

function wiringOf(
  name: string,
  {
    kind,
    address = '',
    address_env,
    headers_env,
    timeout_ms,
    pool_size,
    queue_size,
    title,
    ...sql
  }: ConnectorSettings,
): Wiring {
  const shared = { name, timeout_ms, pool_size, queue_size };
  switch (kind) {
    case 'postgres':
      return { ...shared, ...sql, kind, url_env: address_env ?? '' };
    case 'sqlite':
      return { ...shared, ...sql, kind, file: address_env ? { env: address_env } : address };
    case 'http':
      return { ...shared, kind, headers_env, base_url: address_env ? { env: address_env } : address };
  }
}

export function settingsOf(row: ConnectorRow): ConnectorSettings {
  return JSON.parse(row.settings) as ConnectorSettings;
}

export function connectorFor(
  { options }: Services,
  id: string,
  settings: ConnectorSettings,
): RegisteredConnector {
  const connector = createConnector(wiringOf(id, settings), options.env);
  const operations = connector.capability.operations.filter(
    ({ operation }) => settings.operations?.includes(operation) ?? true,
  );
  return {
    id,
    connector,
    capability: { ...connector.capability, operations },
    targetHash: hashJson([settings.kind, settings.address ?? null, settings.address_env ?? null]),
  };
}

export async function findConnector(
  { db, services }: Reader,
  id: string,
): Promise<RegisteredConnector | undefined> {
  const row = await findConnectorRow(db, id);
  return row && connectorFor(services, id, settingsOf(row));
}

export async function connectorReads({
  db,
  services,
}: Reader): Promise<Map<string, ConnectorCapabilityOperation[]>> {
  const rows = await db.selectFrom('connectors').selectAll().orderBy('id').execute();
  const readsOf = (row: ConnectorRow): ConnectorCapabilityOperation[] =>
    connectorFor(services, row.id, settingsOf(row)).capability.operations.flatMap(
      ({ operation, effect_class }) => (effect_class === 'read' ? operation : []),
    );
  return new Map(rows.map((row) => [row.id, readsOf(row)]));
}

export function findConnectorRow(db: Database, id: string): Promise<ConnectorRow | undefined> {
  return db.selectFrom('connectors').selectAll().where('id', '=', id).executeTakeFirst();
}
