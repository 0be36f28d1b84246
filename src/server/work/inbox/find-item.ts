import { notFound } from '#server/platform/problem.ts';
import type { Database } from '#server/platform/store/tables.ts';
import type { InboxRow } from './tables.ts';

export async function findInboxRow(db: Database, id: string): Promise<InboxRow> {
  const row = await db.selectFrom('inbox_items').selectAll().where('id', '=', id).executeTakeFirst();
  return row ?? notFound('Inbox item', id);
}
