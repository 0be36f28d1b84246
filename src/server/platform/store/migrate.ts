import { sql } from 'kysely';
import type { Store } from './store.ts';
import type { Dialect } from './tables.ts';

/** SQL statements by name. Names sort in the order to apply, and a released migration never changes. */
export type Migrations = Record<string, string[] | Record<Dialect, string[]>>;

/** Applies what is missing in one transaction. Kysely's own migrator uses none on SQLite. */
export function migrate(store: Store, migrations: Migrations): Promise<void> {
  return store.write(async (db) => {
    await sql`create table if not exists migrations (name text primary key)`.execute(db);
    const applied = (await db.selectFrom('migrations').select('name').execute()).map(({ name }) => name);

    const unknown = applied.find((name) => !(name in migrations));
    if (unknown) {
      throw new Error(
        `This data was written by a newer version of Countersign (migration ${unknown}). Upgrade first.`,
      );
    }
    for (const [name, migration] of Object.entries(migrations).sort(([a], [b]) => (a < b ? -1 : 1))) {
      if (applied.includes(name)) continue;
      const statements = Array.isArray(migration) ? migration : migration[store.dialect];
      for (const statement of statements) await sql.raw(statement).execute(db);
      await db.insertInto('migrations').values({ name }).execute();
    }
  });
}
