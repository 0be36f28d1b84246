import { sql } from 'kysely';
import { ChainVerifier, type ChainReport } from '#core/ledger/chain.ts';
import { ledgerHead, ledgerText } from '../ledger.ts';
import { appliedMigrations, applyMigrations, statementsOf, type Migrations } from './migrate.ts';
import type { Store } from './store.ts';
import type { Database, Dialect } from './tables.ts';

type Row = Record<string, unknown>;

/** Few, because one row can hold a file of 25 MiB. */
const ROWS_A_READ = 20;

const PREPARE_TARGET: Record<Dialect, string[]> = {
  sqlite: ['pragma defer_foreign_keys = on'],
  postgres: [
    `do $$ declare link record; begin
      for link in select conrelid::regclass as owner, conname from pg_constraint
        where contype = 'f' and connamespace = current_schema()::regnamespace
      loop execute format('alter table %s alter constraint %I deferrable', link.owner, link.conname); end loop;
    end $$`,
    'set constraints all deferred',
  ],
};
const FINISH_TARGET: Record<Dialect, string[]> = {
  sqlite: [],
  postgres: [
    `select setval('search_documents_id_seq', coalesce(max(id), 0) + 1, false) from search_documents`,
  ],
};

const FIND_SETTINGS: Record<Dialect, string> = {
  sqlite: `select 1 from sqlite_schema where name = 'settings'`,
  postgres: `select 1 where to_regclass('settings') is not null`,
};

export const DESTINATION_IN_USE =
  'The destination already holds Countersign data. Choose an empty one: nothing is ever overwritten.';

/** A server's first start stores a setting, so tables alone are no installation. */
export async function holdsData(db: Database, dialect: Dialect): Promise<boolean> {
  if ((await sql.raw(FIND_SETTINGS[dialect]).execute(db)).rows.length === 0) return false;
  return (await db.selectFrom('settings').select('name').limit(1).executeTakeFirst()) !== undefined;
}

async function* rowsOf(db: Database, dialect: Dialect, table: string): AsyncGenerator<Row[]> {
  if (dialect === 'postgres')
    await sql`declare copying cursor for select * from ${sql.table(table)}`.execute(db);
  for (let offset = 0; ;) {
    const next =
      dialect === 'postgres'
        ? sql<Row>`fetch ${sql.lit(ROWS_A_READ)} from copying`
        : sql<Row>`select rowid as copy_position, * from ${sql.table(table)} where rowid > ${offset} order by rowid limit ${ROWS_A_READ}`;
    const { rows } = await next.execute(db);
    if (rows.length === 0) break;
    offset = Number(rows.at(-1)?.copy_position);
    yield rows.map(({ copy_position, ...row }) => row);
  }
  if (dialect === 'postgres') await sql`close copying`.execute(db);
}

async function verifyChain(db: Database): Promise<ChainReport> {
  const chain = new ChainVerifier();
  for await (const text of ledgerText(db, (await ledgerHead(db)).seq_no)) chain.write(text);
  return chain.finish();
}

/** Copies one moment of a store into an empty one, of either kind: all of it or nothing. Gives the copy's chain. */
export function copyStore(from: Store, to: Store, known: Migrations): Promise<ChainReport> {
  return from.snapshot(async (source) => {
    // The copy keeps the source's version. The next `serve` migrates it, as it would the original.
    const applied = await appliedMigrations(source, known);
    const migrations = Object.fromEntries(Object.entries(known).filter(([name]) => applied.includes(name)));
    const tables = Object.values(migrations)
      .flatMap((migration) => statementsOf(migration, 'postgres'))
      .flatMap((statement) => /^create table (\w+)/.exec(statement)?.[1] ?? []);

    return to.write(async (target) => {
      if (await holdsData(target, to.dialect)) throw new Error(DESTINATION_IN_USE);
      await applyMigrations(target, to.dialect, migrations);
      for (const statement of PREPARE_TARGET[to.dialect]) await sql.raw(statement).execute(target);
      for (const table of tables) {
        for await (const rows of rowsOf(source, from.dialect, table)) {
          await target
            .insertInto(table as 'settings')
            .values(rows as never)
            .execute();
        }
      }
      for (const statement of FINISH_TARGET[to.dialect]) await sql.raw(statement).execute(target);
      return verifyChain(target);
    });
  });
}
