import { isObject } from '../../../core/json.ts';
import type { Gate } from '../../../generated/api.ts';
import type { Change } from '../../platform/context.ts';
import { indexForSearch } from '../../platform/search.ts';
import { sweep } from '../../platform/sweep.ts';
import { readGate } from './queries.ts';

const NAMING_FIELDS = ['table', 'connector', 'target'];
/** These hold the data that is changed, which search must not give away. */
const DATA_FIELDS = ['rows', 'before', 'after', 'parameters', 'values', 'body'];

/** The tables and systems that a packet of any kind names. */
function targetsIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(targetsIn);
  if (!isObject(value)) return [];
  return Object.entries(value).flatMap(([name, inner]) => {
    if (typeof inner === 'string') return NAMING_FIELDS.includes(name) ? [inner] : [];
    return DATA_FIELDS.includes(name) ? [] : targetsIn(inner);
  });
}

export function indexGate(change: Change, { id, title, case_id, requested_by, packet }: Gate): Promise<void> {
  const text = [case_id, requested_by.id, requested_by.name, ...targetsIn(packet)].join(' ');
  return indexForSearch(change, { kind: 'gate', id, title, text });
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
