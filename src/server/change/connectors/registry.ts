import type { Connector } from '#connectors/connector.ts';
import { can, type Principal } from '#core/access/can.ts';
import type {
  ConnectorCapability,
  ConnectorCapabilityOperation,
  ConnectorSettings,
  MaskClass,
} from '#generated/api.ts';
import type { Reader, Services } from '#server/platform/context.ts';
import { prepared } from '#server/platform/store/prepared.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { handlesFromPeople } from '#server/work/index.ts';
import { MaskedConnector } from '../masking/masked-connector.ts';
import { Vault } from '../masking/vault.ts';
import { targetHashOf, withAddress, type StoredSettings } from './addresses.ts';
import { findKind, MissingConnector } from './kinds.ts';
import type { ConnectorRow } from './tables.ts';

export interface ConnectorMasks {
  since: string | null;
  classes: MaskClass[];
}

export interface RegisteredConnector {
  id: string;
  /** Holds no connection between calls, except under a lease. */
  connector: Connector;
  /** Only the rows that the settings allow. Ask this, and not the connector's own. */
  capability: ConnectorCapability;
  /** Changes when the connector is pointed at another system. */
  targetHash: string;
}

export function settingsOf(row: ConnectorRow): StoredSettings {
  return JSON.parse(row.settings) as StoredSettings;
}

function create(services: Services, name: string, stored: StoredSettings): Connector {
  const { settings, fault } = withAddress(services, stored);
  const connector = findKind(services, settings.kind)?.create({ ...settings, name }, services.options.env);
  if (connector && !fault) return connector;
  return new MissingConnector(
    connector?.capability ?? { schema_version: 1, connector: name, operations: [] },
    fault ?? `This server has no connector kind ${settings.kind}. Start it with that --plugin.`,
  );
}

export function connectorFor(services: Services, id: string, settings: StoredSettings): RegisteredConnector {
  const connector = create(services, id, settings);
  const operations = connector.capability.operations.filter(
    ({ operation }) => settings.operations?.includes(operation) ?? true,
  );
  return {
    id,
    connector,
    capability: { ...connector.capability, operations },
    targetHash: targetHashOf(settings),
  };
}

export function masksOf(row: ConnectorRow | undefined): ConnectorMasks {
  const classes = Object.values((row && settingsOf(row).masked_columns) ?? {});
  return { since: row?.masked_since ?? null, classes: [...new Set(classes)] };
}

export function classesSeenBy(principal: Principal, classes: readonly MaskClass[]): MaskClass[] {
  return classes.filter((data_class) => can(principal, 'see_unmasked', { data_class }));
}

export type FoundConnector = RegisteredConnector & { masks: ConnectorMasks; settings: ConnectorSettings };

/** The connector as the caller may use it, for work on `caseId` if it is for a case. */
export async function findConnector(
  reader: Reader,
  id: string,
  caseId?: string,
): Promise<FoundConnector | undefined> {
  const row = await findConnectorRow(reader.db, id);
  if (!row) return undefined;
  const settings = settingsOf(row);
  const masks = masksOf(row);
  const found = connectorFor(reader.services, id, settings);
  // Writes that hold handles must still run and revert after the last mask has been taken off.
  if (masks.since === null || !found.connector.schema) return { ...found, masks, settings };
  const connector = new MaskedConnector(found.connector, {
    marks: settings.masked_columns ?? {},
    seen: classesSeenBy(reader.actor, masks.classes),
    vault: new Vault(reader.services, id),
    caseHandles: async () => (caseId === undefined ? new Map() : handlesFromPeople(reader.db, caseId)),
  });
  return { ...found, connector, masks, settings };
}

export function everyConnector(db: Database): Promise<ConnectorRow[]> {
  return db.selectFrom('connectors').selectAll().orderBy('id').execute();
}

export async function connectorReads({
  db,
  services,
}: Reader): Promise<Map<string, ConnectorCapabilityOperation[]>> {
  const rows = await everyConnector(db);
  const readsOf = (row: ConnectorRow): ConnectorCapabilityOperation[] =>
    connectorFor(services, row.id, settingsOf(row)).capability.operations.flatMap(
      ({ operation, effect_class }) => (effect_class === 'read' ? operation : []),
    );
  return new Map(rows.map((row) => [row.id, readsOf(row)]));
}

const selectConnector = prepared(['id'], (db, { id }) =>
  db.selectFrom('connectors').selectAll().where('id', '=', id),
);

export async function findConnectorRow(db: Database, id: string): Promise<ConnectorRow | undefined> {
  return (await selectConnector(db, { id }))[0];
}
