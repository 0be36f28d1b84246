import { requireReach } from '#server/platform/auth/access.ts';
import type { Feature } from '#server/platform/feature.ts';
import { command, preparedCommand, query } from '#server/platform/handlers.ts';
import { badField, requireCurrent } from '#server/platform/problem.ts';
import { encryptOldAddresses } from './encrypt-old-addresses.ts';
import { listKinds, stopKinds } from './kinds.ts';
import { connectorFor, everyConnector, findConnector, settingsOf } from './registry.ts';
import {
  requireConnectorRow,
  presentConnector,
  putConnector,
  recordConnector,
  saveConnector,
} from './save.ts';
import { getSchema, previewSchema } from './schema.ts';
import { checkedSettings } from './settings.ts';
import { migrations } from './tables.ts';

const SECRET = { isSecret: true };

const list = query('listConnectors', async (reader) => ({
  items: (await everyConnector(reader.db)).map((row) => presentConnector(reader, row)),
  next: null,
}));

const add = command(
  'addConnector',
  async (change, { body: { id, settings } }) => {
    if (await findConnector(change, id)) badField('/id', 'id_taken', 'is already the id of a connector');
    return putConnector(change, id, checkedSettings(change.services, settings));
  },
  SECRET,
);

const edit = command(
  'editConnector',
  async (change, { params: { id }, body }) => {
    const row = await requireConnectorRow(change, id);
    requireCurrent(row, body);
    return putConnector(change, id, checkedSettings(change.services, body.settings, settingsOf(row)), row);
  },
  SECRET,
);

const probe = preparedCommand(
  'probeConnector',
  async (reader, { params: { id } }) => {
    const row = await requireConnectorRow(reader, id);
    return { row, reach: await connectorFor(reader.services, id, settingsOf(row)).connector.probe() };
  },
  async (change, { params: { id } }, { row, reach }) => {
    requireCurrent(await requireConnectorRow(change, id), row);
    const found = JSON.stringify({ ...reach, at: change.now });
    return saveConnector(change, { ...row, probe: found }, { requested: 'probe', actual: reach.status });
  },
  SECRET,
);

const remove = command('removeConnector', async (change, { params: { id }, body }) => {
  const row = await requireConnectorRow(change, id);
  requireCurrent(row, body);
  await change.db.deleteFrom('connectors').where('id', '=', id).execute();
  await recordConnector(change, row, 'remove');
  return { id };
});

export const feature: Feature = {
  migrations,
  agentAccess: {
    '/control/connectors/{id}': async (reader, id) =>
      requireReach(reader, (await requireConnectorRow(reader, id)).id),
  },
  handlers: [list, add, edit, remove, probe, getSchema, previewSchema, listKinds],
  start: encryptOldAddresses,
  stop: stopKinds,
};
