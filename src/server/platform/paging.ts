import { sql, type SelectQueryBuilder } from 'kysely';
import { Problem } from './problem.ts';
import type { Database, Tables } from './store/tables.ts';

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

export interface PageQuery {
  cursor?: string;
  limit?: number;
}

const DEFAULT_PAGE_SIZE = 50;

export function pageSize(query: PageQuery): number {
  return query.limit ?? DEFAULT_PAGE_SIZE;
}

/** Cuts rows that were read with `limit(pageSize(query) + 1)`. The spare row shows that another page follows. */
export function toPage<Row>(
  rows: Row[],
  query: PageQuery,
  cursorOf: (row: Row) => string | number,
): Page<Row> {
  const items = rows.slice(0, pageSize(query));
  const last = items.at(-1);
  return { items, next: last !== undefined && rows.length > items.length ? String(cursorOf(last)) : null };
}

/** The bound of a list that counts down: the next page lies below it. */
export function descendingFrom({ cursor }: PageQuery): number {
  if (cursor === undefined) return Number.MAX_SAFE_INTEGER;
  if (/^\d{1,15}$/.test(cursor)) return Number(cursor);
  throw new Problem(400, 'invalid_cursor', 'The cursor must be the `next` of an earlier page.');
}

/** One page of a list that counts down by `column`. */
export async function newestFirst<Schema, Table extends keyof Schema, Row>(
  select: SelectQueryBuilder<Schema, Table, Row>,
  column: keyof Row & string,
  query: PageQuery,
): Promise<Page<Row>> {
  const rows = await select
    .where(sql.ref(column), '<', descendingFrom(query))
    .orderBy(sql.ref(column), 'desc')
    .limit(pageSize(query) + 1)
    .execute();
  return toPage(rows, query, (row) => String(row[column]));
}

/** For a list whose cursor is the number of items before the page. */
export function skippedBy({ cursor = '0' }: PageQuery): number {
  return descendingFrom({ cursor });
}

export const COUNT_UP_TO = 1000;

/** Counts rows, but stops early: a badge needs no more, and its cost must not grow with the data. */
export async function countSome<Table extends keyof Tables>(
  db: Database,
  rows: SelectQueryBuilder<Tables, Table, object>,
): Promise<number> {
  const counted = db
    .selectFrom(rows.limit(COUNT_UP_TO).as('counted'))
    .select(({ fn }) => fn.countAll<number>().as('count'));
  return (await counted.executeTakeFirstOrThrow()).count;
}
