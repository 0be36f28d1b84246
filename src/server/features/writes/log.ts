import { factsOf, type PolicyFacts } from '../../../core/writes/policy.ts';
import type { WritePacket } from '../../../generated/api.ts';
import type { Database } from '../../platform/store/tables.ts';
import { contentsOf } from './queries.ts';
import type { WriteRow } from './tables.ts';

export function factsOfWrite(
  { module, agent_id }: Pick<WriteRow, 'module' | 'agent_id'>,
  packet: WritePacket,
): PolicyFacts {
  return factsOf(packet, { module, agent: agent_id ?? '' });
}

/** Started, and not yet settled. */
export function writesInFlight(db: Database): Promise<WriteRow[]> {
  return db.selectFrom('writes').selectAll().where('state', '=', 'running').orderBy('proposed_seq').execute();
}

/** The newest proposals, with the facts on which policy judged them. */
export async function recentOperations(
  db: Database,
  limit: number,
): Promise<(WriteRow & { facts: PolicyFacts })[]> {
  const rows = await db
    .selectFrom('writes')
    .selectAll()
    .orderBy('proposed_seq', 'desc')
    .limit(limit)
    .execute();
  return Promise.all(
    rows.map(async (row) => ({ ...row, facts: factsOfWrite(row, (await contentsOf(db, row.id)).packet) })),
  );
}
