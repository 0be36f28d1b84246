import {
  overwrites,
  stateAfter,
  stateLeftIn,
  type ExpectedRow,
  type RowState,
} from '../../../core/claims/read-back.ts';
import { hashJson } from '../../../core/hash.ts';
import { netRows, type TouchedRow } from '../../../core/writes/rows.ts';
import type { WritePacket } from '../../../generated/api.ts';
import type { Change } from '../../platform/context.ts';
import type { Database } from '../../platform/store/tables.ts';

function rowsOf({ steps, changes, shape }: WritePacket): Map<string, TouchedRow> {
  return new Map(
    netRows(steps, changes).map((row) => [hashJson([shape.connector, row.table, row.key]), row]),
  );
}

/** Notes what a write that has landed left in its rows, and gives the cases whose values it replaced. */
export async function noteWrittenRows(
  { db }: Change,
  write: { write_id: string; case_id: string; seq_no: number },
  packet: WritePacket,
): Promise<string[]> {
  const overwritten = new Set<string>();
  for (const [row_hash, row] of rowsOf(packet)) {
    const state = stateLeftIn(row);
    const earlier = await db
      .selectFrom('written_rows')
      .selectAll()
      .where('row_hash', '=', row_hash)
      .where('overwritten_by', 'is', null)
      .where('write_id', '!=', write.write_id)
      .execute();
    for (const { write_id, case_id } of earlier.filter((old) =>
      overwrites(state, JSON.parse(old.state) as RowState),
    )) {
      overwritten.add(case_id);
      await db
        .updateTable('written_rows')
        .set({ overwritten_by: write.write_id })
        .where('write_id', '=', write_id)
        .where('row_hash', '=', row_hash)
        .execute();
    }
    await db
      .insertInto('written_rows')
      .values({ ...write, row_hash, state: JSON.stringify(state) })
      .onConflict((clash) => clash.doNothing())
      .execute();
  }
  return [...overwritten];
}

/** What the write log says that a write's rows should hold now. */
export async function expectedRows(
  db: Database,
  writeId: string,
  packet: WritePacket,
): Promise<ExpectedRow[]> {
  const later = await db
    .selectFrom('written_rows as own')
    .innerJoin('written_rows as later', (join) =>
      join.onRef('later.row_hash', '=', 'own.row_hash').onRef('later.seq_no', '>', 'own.seq_no'),
    )
    .select(['later.row_hash', 'later.state'])
    .where('own.write_id', '=', writeId)
    .orderBy('later.seq_no')
    .execute();
  return [...rowsOf(packet)].map(([hash, row]) => {
    const states = later
      .filter(({ row_hash }) => row_hash === hash)
      .map(({ state }) => JSON.parse(state) as RowState);
    return { table: row.table, key: row.key, state: stateAfter(stateLeftIn(row), states) };
  });
}

/** The writes of other cases that have replaced values which this write set. */
export function overwritersOf(
  db: Database,
  writeId: string,
): Promise<{ write_id: string; case_id: string }[]> {
  return db
    .selectFrom('written_rows as own')
    .innerJoin('written_rows as later', (join) =>
      join
        .onRef('later.write_id', '=', 'own.overwritten_by')
        .onRef('later.row_hash', '=', 'own.row_hash')
        .onRef('later.case_id', '!=', 'own.case_id'),
    )
    .select(['later.write_id', 'later.case_id'])
    .distinct()
    .where('own.write_id', '=', writeId)
    .execute();
}
