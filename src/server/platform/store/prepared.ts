import type { Compilable, CompiledQuery } from 'kysely';
import type { Database, Tables } from './tables.ts';

/** No stored text may contain NUL, so no real value looks like a placeholder. */
const PLACEHOLDER = '\0';

/**
 * A query whose SQL is built once. Building it takes longer than SQLite takes to run it, which matters for those
 * that every command runs. `build` sees placeholders, so it may pass its values on but not look at them.
 */
export function prepared<Values extends object, Row>(
  build: (db: Database, values: Values) => Compilable<Row>,
): (db: Database, values: Values) => Promise<Row[]> {
  const placeholders = new Proxy({} as Values, { get: (_target, name) => PLACEHOLDER + String(name) });
  const byDialect = new Map<unknown, CompiledQuery<Row>>();
  return async (db, values) => {
    const dialect = db.getExecutor().adapter.constructor;
    const query = byDialect.get(dialect) ?? build(db, placeholders).compile();
    byDialect.set(dialect, query);
    const parameters = query.parameters.map((parameter) =>
      typeof parameter === 'string' && parameter.startsWith(PLACEHOLDER)
        ? (values[parameter.slice(1) as keyof Values] ?? null)
        : parameter,
    );
    return (await db.executeQuery<Row>({ ...query, parameters })).rows;
  };
}

/** A prepared insert of one row. Every call must give the same columns. */
export function preparedInsert<Table extends keyof Tables>(
  table: Table,
): (db: Database, row: Tables[Table]) => Promise<unknown> {
  let insert: ((db: Database, row: Tables[Table]) => Promise<unknown>) | undefined;
  return (db, row) => {
    insert ??= prepared((target, values: Tables[Table]) =>
      target
        .insertInto(table)
        .values(
          Object.fromEntries(
            Object.keys(row).map((column) => [column, values[column as keyof typeof row]]),
          ) as never,
        ),
    );
    return insert(db, row);
  };
}
