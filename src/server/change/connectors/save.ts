import { hashJson } from '#core/json/hash.ts';
import type { Connector, ConnectorProbe, ConnectorSettings } from '#generated/api.ts';
import type { Change, Reader } from '#server/platform/context.ts';
import { recordControlChange } from '#server/platform/control-changes.ts';
import type { LedgerEntry } from '#server/platform/ledger.ts';
import { notFound } from '#server/platform/problem.ts';
import { shownSettings, withAddress, type StoredSettings } from './addresses.ts';
import { connectorFor, findConnectorRow, settingsOf } from './registry.ts';
import type { ConnectorRow } from './tables.ts';

export function presentConnector({ services }: Reader, row: ConnectorRow): Connector {
  const stored = settingsOf(row);
  const opened = withAddress(services, stored);
  const variables = [stored.address_env ?? [], Object.values(stored.headers_env ?? {})].flat();
  const probe = row.probe === null ? null : (JSON.parse(row.probe) as ConnectorProbe);
  const reach = probe ? [{ from: 'server', status: probe.status }] : [];
  return {
    id: row.id,
    row_version: row.row_version,
    settings: shownSettings(services, stored),
    address_fault: opened.fault,
    probe,
    capability: { ...connectorFor(services, row.id, opened.settings).capability, reach },
    unset_variables: variables.filter((name) => !services.options.env[name]?.trim()),
  };
}

export async function requireConnectorRow({ db }: Reader, id: string): Promise<ConnectorRow> {
  return (await findConnectorRow(db, id)) ?? notFound('connector', id);
}

export async function recordConnector(
  change: Change,
  row: ConnectorRow,
  action: LedgerEntry['action'],
): Promise<void> {
  await recordControlChange(change, {
    target: { type: 'connector', id: row.id },
    action,
    versions: { connector: row.row_version },
    hashes: { settings: hashJson(settingsOf(row)) },
  });
}

export async function saveConnector(
  change: Change,
  row: ConnectorRow,
  action: LedgerEntry['action'],
): Promise<Connector> {
  await change.db
    .insertInto('connectors')
    .values(row)
    .onConflict((clash) => clash.column('id').doUpdateSet(row))
    .execute();
  await recordConnector(change, row, action);
  return presentConnector(change, row);
}

/** Whatever was stored before this moment may hold the values of columns that are now masked. */
function maskedSince(
  { now }: Change,
  row: ConnectorRow | undefined,
  wanted: ConnectorSettings,
): string | null {
  const before = (row && settingsOf(row).masked_columns) ?? {};
  const isNew = Object.entries(wanted.masked_columns ?? {}).some(
    ([column, dataClass]) => before[column] !== dataClass,
  );
  return isNew ? now : (row?.masked_since ?? null);
}

/** Adds a connector, or replaces the settings in its row. */
export function putConnector(
  change: Change,
  id: string,
  wanted: StoredSettings,
  row?: ConnectorRow,
): Promise<Connector> {
  const next = {
    id,
    row_version: (row?.row_version ?? 0) + 1,
    settings: JSON.stringify(wanted),
    probe: null,
  };
  return saveConnector(
    change,
    { ...next, masked_since: maskedSince(change, row, wanted) },
    row ? 'edit' : 'add',
  );
}
