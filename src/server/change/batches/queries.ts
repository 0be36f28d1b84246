import type { Batch, BatchSummary } from '#generated/api.ts';
import { actorsOf } from '#server/platform/auth/principals.ts';
import type { Reader } from '#server/platform/context.ts';
import { query } from '#server/platform/handlers.ts';
import { descendingFrom, pageSize, toPage } from '#server/platform/paging.ts';
import { notFound } from '#server/platform/problem.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { writesIn } from '../writes/lists.ts';
import { readWrite } from '../writes/queries.ts';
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

export async function readBatch(reader: Reader, id: string): Promise<Batch> {
  const summary = await presentBatch(reader.db, await findBatch(reader.db, id));
  const rows = await writesIn(reader.db, id);
  return { ...summary, writes: await Promise.all(rows.map((row) => readWrite(reader, row.id))) };
}

export const getBatch = query('getBatch', (reader, { params }) => readBatch(reader, params.id));

export const listBatches = query('listBatches', async ({ db }, { query: filter }) => {
  let select = db
    .selectFrom('batches')
    .selectAll()
    .where('position', '<', descendingFrom(filter))
    .orderBy('position', 'desc')
    .limit(pageSize(filter) + 1);
  if (filter.state) select = select.where('state', 'in', filter.state);
  const { items, next } = toPage(await select.execute(), filter, (row) => row.position);
  return { items: await Promise.all(items.map((row) => presentBatch(db, row))), next };
});
