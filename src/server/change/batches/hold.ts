import { countOf } from '#core/text/words.ts';
import { releaseHash } from '#core/writes/states.ts';
import type { WriteShape } from '#generated/api.ts';
import { owningTeams } from '#server/people/index.ts';
import type { Change } from '#server/platform/context.ts';
import { insertRows, updateRow } from '#server/platform/store/rows.ts';
import { addToInbox, recordOnCase, sendToTeams, updateInboxItem } from '#server/work/index.ts';
import { updateWrite } from '../writes/advance.ts';
import { heldIn } from '../writes/lists.ts';
import type { WriteRow } from '../writes/tables.ts';
import { findBatch } from './queries.ts';

/** One decision should cover no more than a person will read. */
const MOST_WRITES = 50;

/** Brings a batch and its Inbox item up to date after a write has joined or left it. */
export async function refreshBatch(change: Change, id: string): Promise<void> {
  const batch = await findBatch(change.db, id);
  const held = await heldIn(change.db, id);
  const row_version = batch.row_version + 1;
  const state = held.length > 0 ? 'open' : 'withdrawn';
  await updateRow(change.db, 'batches', id, { row_version, state, size: held.length });
  await updateInboxItem(change, id, {
    row_version,
    state: state === 'open' ? 'waiting' : 'settled',
    title: `${countOf(held.length, 'held write')}: ${batch.title}`,
    artefact_hash: releaseHash(held.map(({ packet_hash }) => packet_hash)),
  });
}

async function batchFor(
  change: Change,
  { shape_id, proposed_seq }: WriteRow,
  { title, connector }: WriteShape,
): Promise<string> {
  if (shape_id === null) throw new Error('A write with its own shape goes to a gate, and is never held.');
  const withRoom = await change.db
    .selectFrom('batches')
    .select('id')
    .where('state', '=', 'open')
    .where('shape_id', '=', shape_id)
    .where('size', '<', MOST_WRITES)
    .executeTakeFirst();
  if (withRoom) return withRoom.id;

  const shared = { id: await change.nextId('BT'), title, row_version: 0 };
  await insertRows(change.db, 'batches', {
    ...shared,
    shape_id,
    position: proposed_seq,
    state: 'open',
    size: 0,
    opened_at: change.now,
  });
  await addToInbox(change, {
    ...shared,
    kind: 'batch',
    role: 'approver',
    risk: 'low',
    artefact_hash: releaseHash([]),
  });
  await sendToTeams(change, shared.id, await owningTeams(change.db, { connector }));
  return shared.id;
}

export async function holdWrite(change: Change, write: WriteRow, shape: WriteShape): Promise<void> {
  const batch_id = await batchFor(change, write, shape);
  await updateWrite(change, write, { state: 'held', batch_id });
  await refreshBatch(change, batch_id);
  await recordOnCase(
    change,
    { id: write.case_id, module: write.module },
    {
      kind: 'batch.held',
      target: { type: 'batch', id: batch_id },
      action: 'hold',
      lineage: { write_id: write.id },
      hashes: { packet: write.packet_hash },
      event: { kind: 'batch.held', batch_id, write_id: write.id },
      alsoTo: ['gates:approver'],
    },
  );
}
