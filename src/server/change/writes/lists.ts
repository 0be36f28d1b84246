// The writes that other features ask about.
import type { SelectQueryBuilder } from 'kysely';
import { LANDED_STATES, PENDING_STATES, WAITING_STATES } from '#core/writes/states.ts';
import type { Shape, WriteState } from '#generated/api.ts';
import type { Database, Tables } from '#server/platform/store/tables.ts';
import type { WriteRow } from './tables.ts';

export function writesAtGates(
  db: Database,
  gateIds: string[],
): Promise<Pick<WriteRow, 'gate_id' | 'state'>[]> {
  return db.selectFrom('writes').select(['gate_id', 'state']).where('gate_id', 'in', gateIds).execute();
}

export function writesOfCase(db: Database, caseId: string): Promise<WriteRow[]> {
  return db.selectFrom('writes').selectAll().where('case_id', '=', caseId).orderBy('proposed_seq').execute();
}

export function casesWithRunningWrite(
  db: Database,
): SelectQueryBuilder<Tables, 'writes', { case_id: string }> {
  return db.selectFrom('writes').select('case_id').where('state', '=', 'running');
}

/** Past the point of no return, with no outcome yet. No stop can hold these. */
export function writesInFlight(db: Database): Promise<WriteRow[]> {
  return db
    .selectFrom('writes')
    .selectAll()
    .where('state', 'in', ['running', 'unknown'])
    .where('no_return_at', 'is not', null)
    .orderBy('proposed_seq')
    .execute();
}

export function useOfShape(db: Database, shapeId: string): Promise<Pick<Shape, 'uses' | 'last_used_at'>> {
  return db
    .selectFrom('writes')
    .select(({ fn }) => [fn.countAll<number>().as('uses'), fn.max('settled_at').as('last_used_at')])
    .where('shape_id', '=', shapeId)
    .where('state', 'in', LANDED_STATES)
    .executeTakeFirstOrThrow();
}

export function writesIn(db: Database, id: string): Promise<WriteRow[]> {
  return db.selectFrom('writes').selectAll().where('batch_id', '=', id).orderBy('proposed_seq').execute();
}

export async function heldIn(db: Database, id: string): Promise<WriteRow[]> {
  return (await writesIn(db, id)).filter(({ state }) => state === 'held');
}

/** The writes that a decision let go, whatever has become of them since. */
export function releasedFrom(db: Database, id: string): Promise<WriteRow[]> {
  return db
    .selectFrom('writes')
    .innerJoin('write_grants', 'write_id', 'id')
    .selectAll('writes')
    .where('batch_id', '=', id)
    .orderBy('proposed_seq')
    .execute();
}

export function casesOfBatches(
  db: Database,
): SelectQueryBuilder<Tables, 'writes', { id: string | null; case_id: string }> {
  return db.selectFrom('writes').select(['batch_id as id', 'case_id']);
}

/** The writes of form E on a connector that have not begun. */
export function waitingEffects(db: Database, connectorId: string): Promise<WriteRow[]> {
  const waiting = db.selectFrom('writes').selectAll().where('state', 'in', WAITING_STATES);
  return waiting.where('connector_id', '=', connectorId).where('form', '=', 'E').execute();
}

export async function casesWithPendingWrite(db: Database): Promise<string[]> {
  const rows = await db.selectFrom('writes').select('case_id').where('state', 'in', PENDING_STATES).execute();
  return rows.map(({ case_id }) => case_id);
}

/** With a zero for each pending state, so that an alert on one has a series to watch. */
export async function writesByState(db: Database): Promise<[WriteState, number][]> {
  const rows = await db
    .selectFrom('writes')
    .select(({ fn }) => ['state', fn.countAll<number>().as('count')])
    .groupBy('state')
    .execute();
  return [
    ...new Map([
      ...PENDING_STATES.map((state) => [state, 0] as const),
      ...rows.map(({ state, count }) => [state, count] as const),
    ]),
  ];
}
