import type { Gate } from '#generated/api.ts';
import type { Change } from '#server/platform/context.ts';
import { indexForSearch } from '#server/platform/search.ts';
import { sweep } from '#server/platform/sweep.ts';
import { wordsOfPacket } from './packet.task.ts';
import { readGate } from './queries.ts';

export function indexGate(
  change: Change,
  { id, title, case_id, requested_by, packet }: Gate,
  words = wordsOfPacket(packet),
): Promise<void> {
  const text = [case_id, requested_by.id, requested_by.name].join(' ');
  return indexForSearch(change, { kind: 'gate', id, title, text, words });
}

/** Takes the gates that a migration has queued. Oldest first, since search gives the last indexed first. */
export const indexQueuedGates = sweep(
  'index gates',
  ({ db }) => db.selectFrom('gates_to_index').select('gate_id').orderBy('opened_seq').limit(50).execute(),
  async (change, { gate_id }) => {
    await indexGate(change, await readGate(change, gate_id));
    await change.db.deleteFrom('gates_to_index').where('gate_id', '=', gate_id).execute();
  },
);
