import type { Insertable, Updateable } from 'kysely';
import type { Database, Tables } from './tables.ts';

type TableWithId = {
  [Name in keyof Tables]: Tables[Name] extends { id: string } ? Name : never;
}[keyof Tables];

export async function insertRows<Name extends keyof Tables>(
  db: Database,
  table: Name,
  rows: Insertable<Tables[Name]> | Insertable<Tables[Name]>[],
): Promise<void> {
  await db.insertInto(table).values(rows).execute();
}

export async function updateRow<Name extends TableWithId>(
  db: Database,
  table: Name,
  id: string,
  values: Updateable<Tables[Name]>,
): Promise<void> {
  // Kysely cannot follow a table that is only known by its type.
  await db
    .updateTable(table as 'customers')
    .set(values)
    .where('id', '=', id)
    .execute();
}
