import { factsOf, type PolicyFacts } from '../../../core/writes/policy.ts';
import { LANDED_STATES } from '../../../core/writes/states.ts';
import type { Write, WritePacket } from '../../../generated/api.ts';
import type { Database } from '../../platform/store/tables.ts';
import { contentsOf } from './queries.ts';
import type { WriteRow } from './tables.ts';

export type LoggedWrite = WriteRow & Pick<Write, 'packet' | 'changes'>;

export function factsOfWrite(
  { module, agent_id }: Pick<WriteRow, 'module' | 'agent_id'>,
  packet: WritePacket,
): PolicyFacts {
  return factsOf(packet, { module, agent: agent_id ?? '' });
}

function withContents(db: Database, rows: WriteRow[]): Promise<LoggedWrite[]> {
  return Promise.all(rows.map(async (row) => ({ ...row, ...(await contentsOf(db, row.id)) })));
}

/** The writes of a case that changed their target, in the order in which they did. `settled_at` says when. */
export async function landedWritesOf(db: Database, caseId: string): Promise<LoggedWrite[]> {
  const landed = db
    .selectFrom('writes')
    .selectAll()
    .where('case_id', '=', caseId)
    .where('state', 'in', LANDED_STATES);
  return withContents(db, await landed.orderBy('settled_at').orderBy('proposed_seq').execute());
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
