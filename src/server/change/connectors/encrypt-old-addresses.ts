// Format 1 kept a connector's address in plain, in its settings and in the receipts of the commands that answered with them.
import { withoutAddress } from '#connectors/secrets.ts';
import type { ConnectorProbe } from '#generated/api.ts';
import type { Services } from '#server/platform/context.ts';
import { encrypt } from '#server/platform/encryption.ts';
import { updateRow } from '#server/platform/store/rows.ts';
import { readSetting, writeSetting } from '#server/platform/store/settings.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { toStored } from './addresses.ts';
import { everyConnector, settingsOf } from './registry.ts';

const PROGRESS = 'old_addresses';

/** Gives whether there was any. */
async function encryptRows(services: Services, db: Database): Promise<boolean> {
  let count = 0;
  for (const row of await everyConnector(db)) {
    const settings = settingsOf(row);
    if (settings.address === undefined) continue;
    const probe = JSON.parse(row.probe ?? 'null') as ConnectorProbe | null;
    const reason = probe?.reason && withoutAddress(probe.reason, settings.address);
    await updateRow(db, 'connectors', row.id, {
      settings: JSON.stringify(toStored(services, settings)),
      probe: probe && JSON.stringify({ ...probe, reason }),
    });
    count++;
  }
  const receipts = await db
    .selectFrom('receipts')
    .selectAll()
    .where('response', 'like', '{"id":"%","row_version":%,"settings":{%"address":%')
    .execute();
  for (const { scope, request_hash, response } of receipts)
    await db
      .updateTable('receipts')
      .set({ request_hash: encrypt(services, request_hash), response: encrypt(services, response) })
      .where('scope', '=', scope)
      .execute();
  return count + receipts.length > 0;
}

/** It needs the key, so it cannot be a migration. Each step is noted, so a start that is cut short loses nothing. */
export async function encryptOldAddresses(services: Services): Promise<void> {
  const { store, log } = services;
  if ((await readSetting(store.db, PROGRESS)) === undefined)
    await store.write(async (db) =>
      writeSetting(db, PROGRESS, (await encryptRows(services, db)) ? 'to compact' : 'done'),
    );
  if ((await readSetting(store.db, PROGRESS)) === 'done') return;
  try {
    await store.compact(['connectors', 'receipts']);
    await store.write((db) => writeSetting(db, PROGRESS, 'done'));
  } catch (err) {
    log.warn(
      { err },
      "the store's files may still hold old addresses of connectors; the next start tries again",
    );
  }
}
