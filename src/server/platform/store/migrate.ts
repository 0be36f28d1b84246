import { sql } from 'kysely';
import type { Store } from './store.ts';
import type { Database, Dialect } from './tables.ts';

type Migration = string[] | Record<Dialect, string[]>;

/** SQL statements by name. Names sort in the order to apply, and a released migration never changes. */
export type Migrations = Record<string, Migration>;

export function statementsOf(migration: Migration, dialect: Dialect): string[] {
  return Array.isArray(migration) ? migration : migration[dialect];
}

/** Refuses data that has a migration which this version does not know. */
export async function appliedMigrations(db: Database, known: Migrations): Promise<string[]> {
  const applied = (await db.selectFrom('migrations').select('name').execute()).map(({ name }) => name);
  const unknown = applied.find((name) => !(name in known));
  if (unknown)
    throw new Error(
      `This data was written by a newer version of Countersign (migration ${unknown}). Upgrade first.`,
    );
  return applied;
}

export async function applyMigrations(db: Database, dialect: Dialect, migrations: Migrations): Promise<void> {
  await sql`create table if not exists migrations (name text primary key)`.execute(db);
  const applied = await appliedMigrations(db, migrations);
  for (const [name, migration] of Object.entries(migrations).sort(([a], [b]) => (a < b ? -1 : 1))) {
    if (applied.includes(name)) continue;
    for (const statement of statementsOf(migration, dialect)) await sql.raw(statement).execute(db);
    await db.insertInto('migrations').values({ name }).execute();
  }
}

/** Applies what is missing in one transaction. Kysely's own migrator uses none on SQLite. */
export function migrate(store: Store, migrations: Migrations): Promise<void> {
  return store.write((db) => applyMigrations(db, store.dialect, migrations));
}
