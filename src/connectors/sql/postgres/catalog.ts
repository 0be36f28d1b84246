import { quoteName } from '#core/writes/sql.ts';
import { Catalog, type ForeignKey, type Table } from '../catalog.ts';
import type { Connection } from './connection.ts';

export interface PostgresTable extends Table {
  oid: number;
  schema: string;
  ownName: string;
  isPartitioned: boolean;
  /** Row-level security may hide rows from this role. */
  hidesRows: boolean;
  hasRules: boolean;
  /** Grants on single columns do not cover `xmin` and `ctid`. */
  seesVersions: boolean;
}

type Described = Omit<PostgresTable, 'parents' | 'foreignKeys' | 'quoted'> & {
  parentOids: number[];
  links: (Omit<ForeignKey, 'table'> & { oid: number })[];
};

const namesOf = (table: string, numbers: string): string =>
  `ARRAY(SELECT a.attname FROM unnest(${numbers}) WITH ORDINALITY n (number, place)
    JOIN pg_attribute a ON a.attrelid = ${table} AND a.attnum = n.number ORDER BY n.place)`;
const actionOf = (column: string): string =>
  `CASE ${column} WHEN 'c' THEN 'cascade' WHEN 'n' THEN 'set null' WHEN 'd' THEN 'set default'
    WHEN 'r' THEN 'restrict' ELSE 'no action' END`;

const TABLES = `SELECT to_json(described) FROM (SELECT t.oid::int8, n.nspname AS schema, t.relname AS "ownName",
  CASE WHEN pg_table_is_visible(t.oid) THEN t.relname::text ELSE n.nspname || '.' || t.relname END AS name,
  CASE WHEN t.relkind IN ('v', 'm') THEN pg_get_viewdef(t.oid) END AS view,
  obj_description(t.oid, 'pg_class') AS comment, t.relispartition AS "isPartition", t.relkind = 'p' AS "isPartitioned",
  row_security_active(t.oid) AS "hidesRows", t.relhasrules AS "hasRules",
  has_table_privilege(t.oid, 'SELECT') AS "seesVersions",
  json_build_object('insert', usable AND has_any_column_privilege(t.oid, 'INSERT'),
    'update', usable AND has_any_column_privilege(t.oid, 'UPDATE'),
    'delete', usable AND has_table_privilege(t.oid, 'DELETE')) AS may,
  ARRAY(SELECT inhparent::int8 FROM pg_inherits WHERE inhrelid = t.oid ORDER BY inhseqno) AS "parentOids",
  ARRAY(SELECT tgname FROM pg_trigger WHERE tgrelid = t.oid AND NOT tgisinternal AND tgenabled IN ('O', 'A')
    UNION ALL SELECT rulename FROM pg_rewrite WHERE ev_class = t.oid AND ev_type <> '1' ORDER BY 1) AS triggers,
  ARRAY(SELECT json_build_object('name', a.attname, 'type', format_type(a.atttypid, a.atttypmod),
      'nullable', NOT a.attnotnull, 'default', pg_get_expr(d.adbin, d.adrelid), 'comment', col_description(t.oid, a.attnum),
      'labels', (SELECT json_agg(enumlabel ORDER BY enumsortorder) FROM pg_enum WHERE enumtypid = a.atttypid),
      'generated', a.attgenerated <> '',
      'numbered', a.attidentity <> '' OR coalesce(pg_get_expr(d.adbin, d.adrelid) LIKE 'nextval(%', false),
      'unique', EXISTS (SELECT FROM pg_index i WHERE i.indrelid = t.oid AND (i.indisunique OR i.indisexclusion)
        AND (a.attnum = ANY (i.indkey) OR i.indexprs IS NOT NULL OR i.indpred IS NOT NULL)),
      'orderedBy', (SELECT 'index' FROM pg_index i WHERE i.indrelid = t.oid
        AND (a.attnum = ANY (i.indkey) OR i.indexprs IS NOT NULL) LIMIT 1),
      'readable', usable AND has_column_privilege(t.oid, a.attnum, 'SELECT'))
    FROM pg_attribute a LEFT JOIN pg_attrdef d ON d.adrelid = t.oid AND d.adnum = a.attnum
    WHERE a.attrelid = t.oid AND a.attnum > 0 AND NOT a.attisdropped ORDER BY a.attnum) AS columns,
  coalesce((SELECT ${namesOf('t.oid', '(i.indkey::int2[])[0:i.indnkeyatts - 1]')} FROM pg_index i
    WHERE i.indrelid = t.oid AND i.indisunique AND i.indisvalid AND i.indpred IS NULL AND i.indexprs IS NULL
      AND NOT EXISTS (SELECT FROM pg_attribute a WHERE a.attrelid = t.oid
        AND a.attnum = ANY ((i.indkey::int2[])[0:i.indnkeyatts - 1]) AND (NOT a.attnotnull OR a.attgenerated <> ''))
    ORDER BY i.indisprimary DESC, i.indexrelid LIMIT 1), '{}') AS key,
  ARRAY(SELECT json_build_object('oid', c.confrelid::int8, 'columns', ${namesOf('c.conrelid', 'c.conkey')},
      'references', ${namesOf('c.confrelid', 'c.confkey')},
      'on_delete', ${actionOf('c.confdeltype')}, 'on_update', ${actionOf('c.confupdtype')})
    FROM pg_constraint c LEFT JOIN pg_constraint original ON original.oid = c.conparentid
    WHERE c.conrelid = t.oid AND c.contype = 'f' AND original.conrelid IS DISTINCT FROM t.oid ORDER BY c.conname) AS links
  FROM pg_class t JOIN pg_namespace n ON n.oid = t.relnamespace, has_schema_privilege(n.oid, 'USAGE') usable
  WHERE t.relkind IN ('r', 'p', 'v', 'm') AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'
  ORDER BY name) described`;

export async function readCatalog(
  connection: Connection,
  listed: readonly string[] | undefined,
): Promise<Catalog<PostgresTable>> {
  const described = (await connection.query(TABLES)).rows.map(
    ([text]) => JSON.parse(text ?? '') as Described,
  );
  const byOid = new Map(described.map((table) => [table.oid, table]));
  const ancestorsOf = ({ parentOids }: Described): Described[] =>
    parentOids.flatMap((oid) => byOid.get(oid) ?? []).flatMap((parent) => [parent, ...ancestorsOf(parent)]);

  const tables = described.map((entry): PostgresTable => {
    const { parentOids, links, ...table } = entry;
    const ancestors = ancestorsOf(entry);
    return {
      ...table,
      quoted: `${quoteName(table.schema)}.${quoteName(table.ownName)}`,
      parents: ancestors.map(({ name }) => name),
      // An inheriting table does not get its parent's primary key, but is known by it.
      key: [entry, ...ancestors].find(({ key }) => key.length > 0)?.key ?? [],
      foreignKeys: links.map(({ oid, ...link }) => ({ ...link, table: byOid.get(oid)?.name ?? '' })),
    };
  });
  return new Catalog(tables, listed);
}
