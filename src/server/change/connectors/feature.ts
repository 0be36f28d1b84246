import { hashJson } from '#core/json/hash.ts';
import type { Connector, ConnectorProbe, ConnectorSettings } from '#generated/api.ts';
import { requireReach } from '#server/platform/auth/access.ts';
import type { Change, Reader } from '#server/platform/context.ts';
import type { Feature } from '#server/platform/feature.ts';
import { command, preparedCommand, query } from '#server/platform/handlers.ts';
import type { LedgerEntry } from '#server/platform/ledger.ts';
import { badField, notFound, requireCurrent } from '#server/platform/problem.ts';
import { listKinds, stopKinds } from './kinds.ts';
import { connectorFor, findConnector, findConnectorRow, settingsOf } from './registry.ts';
import { getSchema, previewSchema } from './schema.ts';
import { checkedSettings } from './settings.ts';
import { migrations, type ConnectorRow } from './tables.ts';

function present({ services }: Reader, row: ConnectorRow): Connector {
  const settings = settingsOf(row);
  const variables = [settings.address_env ?? [], Object.values(settings.headers_env ?? {})].flat();
  const probe = row.probe === null ? null : (JSON.parse(row.probe) as ConnectorProbe);
  const reach = probe ? [{ from: 'server', status: probe.status }] : [];
  return {
    id: row.id,
    row_version: row.row_version,
    settings,
    probe,
    capability: { ...connectorFor(services, row.id, settings).capability, reach },
    unset_variables: variables.filter((name) => !services.options.env[name]?.trim()),
  };
}

async function findRow({ db }: Reader, id: string): Promise<ConnectorRow> {
  return (await findConnectorRow(db, id)) ?? notFound('connector', id);
}

async function recordChange(change: Change, row: ConnectorRow, action: LedgerEntry['action']): Promise<void> {
  const record = await change.record({
    kind: 'control.changed',
    target: { type: 'connector', id: row.id },
    action,
    versions: { connector: row.row_version },
    hashes: { settings: hashJson(settingsOf(row)) },
  });
  change.announce(record, { kind: 'control.changed' }, ['control']);
}

async function save(change: Change, row: ConnectorRow, action: LedgerEntry['action']): Promise<Connector> {
  await change.db
    .insertInto('connectors')
    .values(row)
    .onConflict((clash) => clash.column('id').doUpdateSet(row))
    .execute();
  await recordChange(change, row, action);
  return present(change, row);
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

const list = query('listConnectors', async (reader) => {
  const rows = await reader.db.selectFrom('connectors').selectAll().orderBy('id').execute();
  return { items: rows.map((row) => present(reader, row)), next: null };
});

const add = command('addConnector', async (change, { body: { id, settings } }) => {
  if (await findConnector(change, id)) badField('/id', 'id_taken', 'is already the id of a connector');
  const checked = JSON.stringify(checkedSettings(change.services, settings));
  const masked_since = maskedSince(change, undefined, settings);
  return save(change, { id, row_version: 1, settings: checked, probe: null, masked_since }, 'add');
});

const edit = command('editConnector', async (change, { params: { id }, body }) => {
  const row = await findRow(change, id);
  requireCurrent(row, body);
  const masked_since = maskedSince(change, row, body.settings);
  const checked = JSON.stringify(checkedSettings(change.services, body.settings));
  return save(
    change,
    { id, row_version: body.row_version + 1, settings: checked, probe: null, masked_since },
    'edit',
  );
});

const probe = preparedCommand(
  'probeConnector',
  async (reader, { params: { id } }) => {
    const row = await findRow(reader, id);
    return { row, reach: await connectorFor(reader.services, id, settingsOf(row)).connector.probe() };
  },
  async (change, { params: { id } }, { row, reach }) => {
    requireCurrent(await findRow(change, id), row);
    const found = JSON.stringify({ ...reach, at: change.now });
    return save(change, { ...row, probe: found }, { requested: 'probe', actual: reach.status });
  },
);

const remove = command('removeConnector', async (change, { params: { id }, body }) => {
  const row = await findRow(change, id);
  requireCurrent(row, body);
  await change.db.deleteFrom('connectors').where('id', '=', id).execute();
  await recordChange(change, row, 'remove');
  return { id };
});

export const feature: Feature = {
  migrations,
  agentAccess: {
    '/control/connectors/{id}': async (reader, id) => requireReach(reader, (await findRow(reader, id)).id),
  },
  handlers: [list, add, edit, remove, probe, getSchema, previewSchema, listKinds],
  stop: stopKinds,
};
