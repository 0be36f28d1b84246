import type { DataClass, Module, RegisterEntry } from '#generated/api.ts';
import { actorsOf } from '#server/platform/auth/principals.ts';
import { query } from '#server/platform/handlers.ts';
import { pageSize, toPage } from '#server/platform/paging.ts';
import { notFound } from '#server/platform/problem.ts';
import type { Database } from '#server/platform/store/tables.ts';
import type { EntryRow } from './tables.ts';

async function presentEntries(db: Database, rows: EntryRow[]): Promise<RegisterEntry[]> {
  const actor = await actorsOf(
    db,
    rows.map((row) => row.owner_id),
  );
  return rows.map(({ owner_id, modules, case_types, ...row }) => ({
    ...row,
    ...(modules && { modules: JSON.parse(modules) as Module[] }),
    ...(case_types && { case_types: JSON.parse(case_types) as string[] }),
    owner: actor(owner_id),
    data_classes: JSON.parse(row.data_classes) as DataClass[],
    connectors: JSON.parse(row.connectors) as string[],
  }));
}

export async function readEntry(db: Database, id: string): Promise<RegisterEntry> {
  const [entry] = await presentEntries(
    db,
    await db.selectFrom('register_entries').selectAll().where('id', '=', id).execute(),
  );
  return entry ?? notFound('register entry', id);
}

export const listRegister = query('listRegister', async ({ db }, { query: page }) => {
  const rows = await db
    .selectFrom('register_entries')
    .selectAll()
    .where('id', '>', page.cursor ?? '')
    .orderBy('id')
    .limit(pageSize(page) + 1)
    .execute();
  const { items, next } = toPage(rows, page, (row) => row.id);
  return { items: await presentEntries(db, items), next };
});

export async function entriesInUse(db: Database): Promise<RegisterEntry[]> {
  return presentEntries(
    db,
    await db.selectFrom('register_entries').selectAll().where('state', '!=', 'retired').execute(),
  );
}
