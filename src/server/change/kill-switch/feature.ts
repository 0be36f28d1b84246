import { covers } from '#core/access/scopes.ts';
import { hashJson } from '#core/json/hash.ts';
import type { LedgerRecord } from '#generated/api.ts';
import type { Change } from '#server/platform/context.ts';
import type { Feature } from '#server/platform/feature.ts';
import { command } from '#server/platform/handlers.ts';
import { badField, conflict, requireCurrent } from '#server/platform/problem.ts';
import { insertRows, updateRow } from '#server/platform/store/rows.ts';
import { writesInFlight } from '../writes/lists.ts';
import { holdStoppedAgents, undoStoppedWork } from './enforce.ts';
import { listStops, readStop } from './queries.ts';
import { migrations, type StopRow } from './tables.ts';
import { findTarget } from './targets.ts';

async function recordStop(
  change: Change,
  { id, scope, target }: Pick<StopRow, 'id' | 'scope' | 'target'>,
  action: 'engage' | 'release',
  reason: string,
): Promise<LedgerRecord> {
  // So that the ledger alone shows which writes may still land after this stop.
  const inFlight = (action === 'engage' ? await writesInFlight(change.db) : [])
    .filter((write) => covers({ scope, target }, write))
    .map((write, index) => [`in_flight_${index + 1}`, write.id] as const);
  const record = await change.record({
    kind: 'kill_switch.changed',
    target: { type: 'stop', id },
    action,
    lineage: { scope, ...(target && { scope_id: target }), ...Object.fromEntries(inFlight) },
    hashes: { reason: hashJson(reason) },
  });
  change.announce(record, { kind: 'kill_switch.changed', stop_id: id }, ['control']);
  return record;
}

const engage = command('engageStop', async (change, { body }) => {
  const { db, actor, now } = change;
  const { scope } = body;
  if (scope === 'all' && body.target?.trim())
    badField('/target', 'needless_target', 'must be left out to stop everything');
  const target = scope === 'all' ? undefined : await findTarget(db, scope, body.target);
  const stop = {
    id: await change.nextId('STOP'),
    scope,
    target: target?.id ?? null,
    reason: body.reason.trim(),
  };
  const { seq_no } = await recordStop(change, stop, 'engage', stop.reason);
  await insertRows(db, 'stops', {
    ...stop,
    target_name: target?.name,
    state: 'engaged',
    row_version: 1,
    engaged_seq: seq_no,
    engaged_by: actor.id,
    engaged_at: now,
  });
  return readStop(db, stop.id);
});

const release = command('releaseStop', async (change, { params: { id }, body }) => {
  const { db, actor, now } = change;
  const stop = await readStop(db, id);
  if (stop.released_by) conflict('already_released', `${stop.released_by.name} has already released ${id}.`);
  requireCurrent(stop, body);
  const reason = body.reason.trim();
  await updateRow(db, 'stops', id, {
    state: 'released',
    row_version: stop.row_version + 1,
    released_by: actor.id,
    released_at: now,
    release_reason: reason,
  });
  await recordStop(change, stop, 'release', reason);
  return readStop(db, id);
});

export const feature: Feature = {
  migrations,
  handlers: [listStops, engage, release],
  guards: [holdStoppedAgents],
  vetoes: [undoStoppedWork],
};
