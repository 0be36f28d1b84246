import { quoteName } from '#core/writes/sql.ts';
import { Catalog, type Column, type ForeignKey, type Table } from '../catalog.ts';
import type { SqliteProcess } from './process.ts';

export interface SqliteTable extends Table {
  /** Its own definition, or a trigger's, can delete a row that is in the way of another. */
  replaces: boolean;
}

interface Described {
  name: string;
  type: 'table' | 'view' | 'virtual' | 'shadow';
  sql: string;
  withoutRowid: number;
  columns: {
    name: string;
    type: string;
    notnull: number;
    default: string | null;
    pk: number;
    hidden: number;
  }[];
  /** A null stands for an expression. */
  indexes: { unique: number; partial: number; columns: (string | null)[] }[];
  links: (Omit<ForeignKey, 'references'> & { references: (string | null)[] })[];
  triggers: { name: string; sql: string }[];
}

// A view is not asked for its columns here: one that names a dropped table would fail the whole query.
const TABLES = `SELECT json_object('name', t.name, 'type', t.type, 'sql', s.sql, 'withoutRowid', t.wr,
  'columns', (SELECT json_group_array(json_object('name', name, 'type', type, 'notnull', "notnull", 'default', dflt_value,
    'pk', pk, 'hidden', hidden) ORDER BY cid) FROM pragma_table_xinfo(iif(t.type = 'table', t.name, ''), 'main')),
  'indexes', (SELECT json_group_array(json_object('unique', i."unique", 'partial', i.partial, 'columns',
    (SELECT json_group_array(name ORDER BY seqno) FROM pragma_index_info(i.name, 'main'))) ORDER BY i.name)
    FROM pragma_index_list(t.name, 'main') i),
  'links', (SELECT json_group_array(json(link)) FROM (SELECT json_object('table', "table",
    'columns', json_group_array("from" ORDER BY seq), 'references', json_group_array("to" ORDER BY seq),
    'on_delete', lower(on_delete), 'on_update', lower(on_update)) AS link
    FROM pragma_foreign_key_list(t.name, 'main') GROUP BY id)),
  'triggers', (SELECT json_group_array(json_object('name', name, 'sql', sql) ORDER BY name) FROM main.sqlite_schema
    WHERE type = 'trigger' AND tbl_name = t.name COLLATE NOCASE))
  FROM pragma_table_list t JOIN main.sqlite_schema s ON s.name = t.name AND s.type IN ('table', 'view')
  WHERE t.schema = 'main' AND t.name NOT LIKE 'sqlite\\_%' ESCAPE '\\' ORDER BY t.name`;

/** SQLite matches names whatever their letter case, in ASCII only. */
export const folded = (name: string): string => name.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
export const named = <Item extends { name: string }>(
  items: readonly Item[],
  name: string,
): Item | undefined => items.find((item) => folded(item.name) === folded(name));

/** The keyword, which deletes rows that are in the way, and not the function of that name. */
export const saysReplace = (sql: string): boolean => /\breplace\b(?!\s*\()/i.test(sql);

const primaryKeyOf = ({ columns }: Described): string[] =>
  columns
    .filter(({ pk }) => pk > 0)
    .sort((a, b) => a.pk - b.pk)
    .map(({ name }) => name);

function keyOf(table: Described): string[] {
  const isRequired = (name: string | null): name is string =>
    table.columns.some((column) => column.name === name && column.notnull && !column.hidden);
  const uniques = table.indexes
    .filter(({ unique, partial }) => unique && !partial)
    .map(({ columns }) => columns);
  const primary = primaryKeyOf(table);
  return primary.length > 0 ? primary : (uniques.find((columns) => columns.every(isRequired)) ?? []);
}

function columnsOf(table: Described): Column[] {
  const isRowid = primaryKeyOf(table).length === 1 && !table.withoutRowid;
  const holds = ({ columns }: Described['indexes'][number], name: string): boolean =>
    columns.includes(name) || columns.includes(null);
  const isStoredByKey =
    table.withoutRowid > 0 ||
    (isRowid && table.columns.some(({ pk, type }) => pk > 0 && /^integer$/i.test(type)));
  return table.columns.map(({ name, type, notnull, pk, hidden, ...column }) => ({
    name,
    type,
    nullable: !notnull && !pk,
    default: column.default,
    comment: null,
    generated: hidden > 0,
    numbered: isRowid && pk > 0 && /^integer$/i.test(type),
    unique: pk > 0 || table.indexes.some((index) => index.unique && (index.partial || holds(index, name))),
    orderedBy:
      pk > 0 && isStoredByKey ? 'table' : table.indexes.some((index) => holds(index, name)) ? 'index' : null,
    readable: true,
  }));
}

/** Virtual tables, such as a full-text index, cannot be watched. They are named apart. */
export async function readCatalog(
  process: SqliteProcess,
  listed: readonly string[] | undefined,
): Promise<{ catalog: Catalog<SqliteTable>; virtualTables: string[] }> {
  const { rows } = await process.ask('run', 'after', TABLES, [[]]);
  const described = rows.map(([text]) => JSON.parse(text as string) as Described);
  const hasReplacingTrigger = described.some(({ triggers }) => triggers.some(({ sql }) => saysReplace(sql)));

  const foreignKeyOf = (link: Described['links'][number]): ForeignKey[] => {
    const parent = named(described, link.table);
    if (!parent) return [];
    const references = link.references.map(
      (column, index) =>
        (column === null ? primaryKeyOf(parent)[index] : named(parent.columns, column)?.name) ?? '',
    );
    return [{ ...link, table: parent.name, references }];
  };
  const tables = described
    .filter(({ type }) => type === 'table' || type === 'view')
    .map((table): SqliteTable => ({
      name: table.name,
      quoted: `main.${quoteName(table.name)}`,
      view: table.type === 'view' ? table.sql : null,
      comment: null,
      parents: [],
      isPartition: false,
      columns: columnsOf(table),
      key: keyOf(table),
      foreignKeys: table.links.flatMap(foreignKeyOf),
      triggers: table.triggers.map(({ name }) => name),
      may: { insert: true, update: true, delete: true },
      replaces: hasReplacingTrigger || saysReplace(table.sql),
    }));
  return {
    catalog: new Catalog(tables, listed),
    virtualTables: described.filter(({ type }) => type === 'virtual').map(({ name }) => name),
  };
}
