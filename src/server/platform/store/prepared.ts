import { CompiledQuery, type Compilable } from 'kysely';
import type { Database, Tables } from './tables.ts';

/** No stored text may contain NUL, so no real value looks like a placeholder. */
const PLACEHOLDER = '\0';

/** Runs one statement on a connection, past the query builder's layers, which every command would pass twenty times. */
export type Shortcut = (text: string, parameters: readonly unknown[]) => unknown[] | Promise<unknown[]>;

const shortcuts = new WeakMap<Database, Shortcut | undefined>();

/** It does not wait for its turn, so take it away while another user has a transaction open on that connection. */
export function giveShortcut(db: Database, shortcut: Shortcut | undefined): void {
  shortcuts.set(db, shortcut);
}

export async function runStatements(db: Database, statements: readonly string[]): Promise<void> {
  const shortcut = shortcuts.get(db);
  for (const text of statements) {
    await (shortcut ? shortcut(text, []) : db.executeQuery(CompiledQuery.raw(text)));
  }
}

/**
 * A query whose SQL is built once. Building it takes longer than SQLite takes to run it, which matters for those
 * that every command runs. `build` sees placeholders, so it may pass its values on but not look at them.
 */
export function prepared<Name extends string, Row>(
  names: readonly Name[],
  build: (db: Database, placeholders: Record<Name, never>) => Compilable<Row>,
): (db: Database, values: Record<Name, unknown>) => Promise<Row[]> {
  const placeholders = Object.fromEntries(names.map((name) => [name, PLACEHOLDER + name])) as Record<
    Name,
    never
  >;
  /** `places` has, for each parameter, the name of the value that goes there. */
  type Compiled = { query: CompiledQuery<Row>; places: (Name | undefined)[] };
  const byDialect = new Map<unknown, Compiled>();
  function compile(db: Database): Compiled {
    const query = build(db, placeholders).compile();
    return {
      query,
      places: query.parameters.map((given) => names.find((name) => placeholders[name] === given)),
    };
  }
  return async (db, values) => {
    const dialect = db.getExecutor().adapter.constructor;
    const compiled = byDialect.get(dialect) ?? compile(db);
    byDialect.set(dialect, compiled);
    const { query, places } = compiled;
    const parameters = places.map((name, at) => (name ? (values[name] ?? null) : query.parameters[at]));
    const shortcut = shortcuts.get(db);
    if (shortcut) return shortcut(query.sql, parameters) as Row[] | Promise<Row[]>;
    return (await db.executeQuery<Row>({ ...query, parameters })).rows;
  };
}

/** A prepared insert of one row. Every call must give the same columns. */
export function preparedInsert<Table extends keyof Tables>(
  table: Table,
): (db: Database, row: Tables[Table]) => Promise<unknown> {
  let insert: ((db: Database, row: Record<string, unknown>) => Promise<unknown>) | undefined;
  return (db, row) => {
    insert ??= prepared(Object.keys(row), (target, values) =>
      target.insertInto(table).values(values as never),
    );
    return insert(db, row as Record<string, never>);
  };
}
