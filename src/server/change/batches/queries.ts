import type { Batch, BatchSummary } from '#generated/api.ts';
import { actorsOf } from '#server/platform/auth/principals.ts';
import type { AgentAccess, Reader } from '#server/platform/context.ts';
import { query } from '#server/platform/handlers.ts';
import { newestFirst } from '#server/platform/paging.ts';
import { notFound } from '#server/platform/problem.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { isOnCase, notOnCase, ownCases, turnsOf } from '#server/work/index.ts';
import { casesOfBatches, writesIn } from '../writes/lists.ts';
import { findContents, presentWrite } from '../writes/queries.ts';
import type { WriteRow } from '../writes/tables.ts';
import type { BatchRow } from './tables.ts';

export async function findBatch(db: Database, id: string): Promise<BatchRow> {
  return (
    (await db.selectFrom('batches').selectAll().where('id', '=', id).executeTakeFirst()) ??
    notFound('batch', id)
  );
}

async function presentBatch(db: Database, { position, decided_by, ...row }: BatchRow): Promise<BatchSummary> {
  const actor = await actorsOf(db, [decided_by]);
  return { ...row, decided_by: decided_by === null ? null : actor(decided_by) };
}

/** A batch gathers the writes of several cases. */
async function ownWritesIn(reader: Reader, id: string): Promise<WriteRow[]> {
  const writes = await writesIn(reader.db, id);
  const isOwn = await Promise.all(writes.map(({ case_id }) => isOnCase(reader, case_id)));
  return writes.filter((_write, index) => isOwn[index]);
}

export const batchAccess: AgentAccess = async (reader, id) => {
  await findBatch(reader.db, id);
  if ((await ownWritesIn(reader, id)).length === 0) throw notOnCase(reader, `any case of ${id}`);
};

export async function readBatch(reader: Reader, id: string): Promise<Batch> {
  const summary = await presentBatch(reader.db, await findBatch(reader.db, id));
  const writes = await Promise.all(
    (await ownWritesIn(reader, id)).map(async (row) => {
      const contents = await findContents(reader.db, row.id);
      return contents ? [await presentWrite(reader, row, contents)] : [];
    }),
  );
  return { ...summary, turn: (await turnsOf(reader.db, [id]))(id), writes: writes.flat() };
}

export const getBatch = query('getBatch', (reader, { params }) => readBatch(reader, params.id));

export const listBatches = query('listBatches', async (reader, { query: filter }) => {
  const { db } = reader;
  let select = db.selectFrom('batches').selectAll();
  if (filter.state) select = select.where('state', 'in', filter.state);
  const isOwn = await ownCases(reader);
  if (isOwn) select = select.where(isOwn('batches.id', casesOfBatches(db)));
  const { items, next } = await newestFirst(select, 'position', filter);
  return { items: await Promise.all(items.map((row) => presentBatch(db, row))), next };
});
