import type { Compilable, CompiledQuery } from 'kysely';
import type { Database, Tables } from './tables.ts';

/** No stored text may contain NUL, so no real value looks like a placeholder. */
const PLACEHOLDER = '\0';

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
  const byDialect = new Map<unknown, CompiledQuery<Row>>();
  return async (db, values) => {
    const dialect = db.getExecutor().adapter.constructor;
    const query = byDialect.get(dialect) ?? build(db, placeholders).compile();
    byDialect.set(dialect, query);
    const parameters = query.parameters.map((parameter) =>
      typeof parameter === 'string' && parameter.startsWith(PLACEHOLDER)
        ? (values[parameter.slice(1) as Name] ?? null)
        : parameter,
    );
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
    return insert(db, { ...row });
  };
}
