import { setImmediate } from 'node:timers/promises';
import {
  overwrites,
  stateAfter,
  statesLeftBy,
  type ExpectedRow,
  type RowState,
} from '#core/claims/read-back.ts';
import { hashJson } from '#core/json/hash.ts';
import { effectOf, resultOf } from '#core/writes/effect.ts';
import { groupBy } from '#core/writes/rows.ts';
import { contentsOf, withRows } from '#server/change/index.ts';
import type { Change } from '#server/platform/context.ts';
import type { Database } from '#server/platform/store/tables.ts';

const ROWS_A_STATEMENT = 1000;

/** What a write that has landed left in each of its rows, by the row's hash, a part at a time. */
async function* rowsLeftBy(db: Database, writeId: string): AsyncGenerator<[string, ExpectedRow][]> {
  const contents = await contentsOf(db, writeId);
  const { packet, changes } = contents;
  const { rows } = await withRows(db, resultOf(contents));
  // A step that set what a row already held changed nothing, and can be checked all the same.
  const checked = rows.length > 0 ? rows : effectOf({ steps: packet.steps, changes }).rows;
  const left = statesLeftBy(checked);
  for (let start = 0; start < left.length; start += ROWS_A_STATEMENT) {
    // SQLite answers without yielding, so nothing else would be read until the last row.
    if (start > 0) await setImmediate();
    yield left
      .slice(start, start + ROWS_A_STATEMENT)
      .map((row) => [hashJson([packet.shape.connector, row.table, row.key]), row]);
  }
}

/** Notes what a write that has landed left in its rows, and gives the cases whose values it replaced. */
export async function noteWrittenRows(
  { db }: Change,
  write: { write_id: string; case_id: string; seq_no: number },
): Promise<string[]> {
  const overwritten = new Set<string>();
  for await (const part of rowsLeftBy(db, write.write_id)) {
    const states = new Map(part.map(([hash, { state }]) => [hash, state]));
    const earlier = await db
      .selectFrom('written_rows')
      .selectAll()
      .where('row_hash', 'in', [...states.keys()])
      .where('overwritten_by', 'is', null)
      .where('write_id', '!=', write.write_id)
      .execute();
    const replaced = earlier.filter((old) =>
      overwrites(states.get(old.row_hash) ?? null, JSON.parse(old.state) as RowState),
    );
    for (const [write_id, rows] of groupBy(replaced, (old) => old.write_id)) {
      overwritten.add(rows[0]?.case_id ?? '');
      await db
        .updateTable('written_rows')
        .set({ overwritten_by: write.write_id })
        .where('write_id', '=', write_id)
        .where(
          'row_hash',
          'in',
          rows.map(({ row_hash }) => row_hash),
        )
        .execute();
    }
    await db
      .insertInto('written_rows')
      .values([...states].map(([row_hash, state]) => ({ ...write, row_hash, state: JSON.stringify(state) })))
      .onConflict((clash) => clash.doNothing())
      .execute();
  }
  return [...overwritten];
}

/** What the write log says that a write's rows should hold now. */
export async function expectedRows(db: Database, writeId: string): Promise<ExpectedRow[]> {
  const later = await db
    .selectFrom('written_rows as own')
    .innerJoin('written_rows as later', (join) =>
      join.onRef('later.row_hash', '=', 'own.row_hash').onRef('later.seq_no', '>', 'own.seq_no'),
    )
    .select(['later.row_hash', 'later.state'])
    .where('own.write_id', '=', writeId)
    .orderBy('later.seq_no')
    .execute();
  const laterByRow = groupBy(later, ({ row_hash }) => row_hash);
  const expected: ExpectedRow[] = [];
  for await (const part of rowsLeftBy(db, writeId)) {
    for (const [hash, row] of part) {
      const states = laterByRow.get(hash)?.map(({ state }) => JSON.parse(state) as RowState) ?? [];
      expected.push({ ...row, state: stateAfter(row.state, states) });
    }
  }
  return expected;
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
