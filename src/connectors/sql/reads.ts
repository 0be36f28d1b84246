import { PAGE_ROWS } from '#core/writes/effect.ts';
import { quoteName, whereSql } from '#core/writes/sql.ts';
import type { RowQuery, SqlQuery, Uses } from '../connector.ts';
import { Refused } from '../result.ts';
import { namesWithParents, storedColumns, type Row } from './catalog.ts';
import type { Intent, Transaction } from './driver.ts';
import { mentionsOfQuery, otherUse } from './mentions.ts';
import { notAllowed } from './refusals.ts';
import { forColumnsOf, tableNamed } from './session.ts';
import { readStatements, type Statement } from './statements.ts';

function columnsRead({
  tables,
  columns,
  readsAll,
}: Pick<Intent, 'tables' | 'columns' | 'readsAll'>): string[] {
  const all = tables.flatMap((table) => table.columns.map(({ name }) => name));
  return [...new Set(all.filter((name) => readsAll || columns.includes(name)))];
}

export function usesOfWrite(intents: readonly Intent[]): Uses {
  return {
    operations: [...new Set(intents.flatMap(({ writes }) => writes.map(({ action }) => action)))],
    tables: namesWithParents(intents.flatMap(({ tables }) => tables)),
    columns: [...new Set(intents.flatMap(({ assigned }) => assigned.map(({ column }) => column)))],
    read: [
      ...new Set(intents.flatMap((intent) => (intent.readsAll === undefined ? [] : columnsRead(intent)))),
    ],
    mentions: intents.flatMap(({ mentions }) => mentions ?? otherUse('*')),
  };
}

async function selectOf(
  transaction: Transaction,
  { sql }: SqlQuery,
  functions: readonly string[],
): Promise<Statement> {
  const [statement, another] = await readStatements(transaction, { sql }, functions);
  if (!statement || another)
    throw notAllowed('More than one statement in a read', 'Send one SELECT at a time.');
  if (statement.writes.length > 0) throw notAllowed('A write in a read', 'Propose it as a write.');
  return statement;
}

const namedIn = ({ columns = [], where }: RowQuery): string[] => [
  ...columns,
  ...where.map(({ column }) => column),
];

/** Every column that a read could show or test, so that a rule on a column cannot be gone round. */
export async function usesOfRead(
  transaction: Transaction,
  query: RowQuery | SqlQuery,
  functions: readonly string[],
): Promise<Uses> {
  const { tables, columns, readsAll, mentions } =
    'sql' in query
      ? await selectOf(transaction, query, functions)
      : {
          tables: [tableNamed(transaction, query.table, namedIn(query))],
          columns: namedIn(query),
          readsAll: !query.columns,
          mentions: mentionsOfQuery(query),
        };
  return {
    operations: ['read'],
    tables: namesWithParents(tables),
    columns: columnsRead({ tables, columns, readsAll }),
    mentions,
  };
}

/** Without `page`, all the rows or a refusal. */
export async function readRows(transaction: Transaction, query: RowQuery): Promise<Row[]> {
  const table = tableNamed(transaction, query.table, namedIn(query));
  const columns = query.columns ?? storedColumns(table);
  // Not every type has an order: json and point have none.
  const sortable = (name: string): boolean =>
    table.columns.some(
      (column) =>
        column.name === name &&
        !column.masked &&
        !/^(json|xml|point|line|lseg|box|path|polygon|circle)\b/.test(column.type),
    );
  const key = table.key.filter((name) => storedColumns(table).includes(name));
  const order = [...columns.filter(sortable).slice(0, 1), ...key.filter(sortable)];
  const { skip = 0, limit = PAGE_ROWS + 1 } = query.page ?? {};
  const sorting = order.length > 0 ? `ORDER BY ${order.map(quoteName).join(', ')}` : '';
  const rows = await transaction.select(
    table,
    columns,
    forColumnsOf(table, (bind) => `${whereSql(query.where, bind)} ${sorting} LIMIT ${limit} OFFSET ${skip}`),
  );
  if (!query.page && rows.length > PAGE_ROWS)
    throw new Refused(
      'too_large',
      `The conditions match more than the limit of ${PAGE_ROWS} rows. Send a cursor of 0 to read them in pages.`,
    );
  return rows;
}

export async function readSql(
  transaction: Transaction,
  query: SqlQuery,
  functions: readonly string[],
): Promise<Row[]> {
  const { skip = 0, limit = PAGE_ROWS } = query.page ?? {};
  const { columns, rows } = await transaction.page(
    (await selectOf(transaction, query, functions)).bound,
    skip,
    limit,
  );
  // A join often returns two columns of one name.
  const names = columns.map((name, index) =>
    columns.indexOf(name) === index ? name : `${name}:${index + 1}`,
  );
  return rows.map((values) => Object.fromEntries(names.map((name, index) => [name, values[index] ?? null])));
}
