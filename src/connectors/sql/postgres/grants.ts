import { groupBy } from '#core/writes/rows.ts';
import type { Catalog } from '../catalog.ts';
import type { PostgresTable } from './catalog.ts';
import type { Connection } from './connection.ts';

/** An insert that leaves out a serial column also needs the sequence behind it. */
const MISSING = `WITH tables AS (SELECT t.oid, n.oid AS schema, nspname, relname FROM pg_class t
    JOIN pg_namespace n ON n.oid = t.relnamespace WHERE t.relkind IN ('r', 'p'))
  SELECT oid, 1, format('GRANT USAGE ON SCHEMA %I TO %I;', nspname, current_user)
    FROM tables WHERE NOT has_schema_privilege(schema, 'USAGE')
  UNION ALL SELECT oid, 2, format('GRANT SELECT, INSERT, UPDATE, DELETE ON %I.%I TO %I;', nspname, relname, current_user)
    FROM tables WHERE EXISTS (
      SELECT FROM unnest('{SELECT,INSERT,UPDATE,DELETE}'::text[]) wanted WHERE NOT has_table_privilege(oid, wanted))
  UNION ALL SELECT a.adrelid, 3, format('GRANT USAGE ON SEQUENCE %I.%I TO %I;', n.nspname, s.relname, current_user)
    FROM pg_attrdef a JOIN pg_depend d ON d.classid = 'pg_attrdef'::regclass AND d.objid = a.oid
    JOIN pg_class s ON d.refclassid = 'pg_class'::regclass AND s.oid = d.refobjid
    JOIN pg_namespace n ON n.oid = s.relnamespace
    WHERE CASE WHEN s.relkind = 'S' THEN NOT has_sequence_privilege(s.oid, 'USAGE') END
  ORDER BY 2, 3`;

/** By table, the statements that would let the role read and change it. */
export async function missingGrants(
  connection: Connection,
  catalog: Catalog<PostgresTable>,
): Promise<Map<string, string[]>> {
  const byOid = groupBy((await connection.query(MISSING)).rows, ([oid]) => oid ?? '');
  return new Map(
    catalog.tables.map(({ name, oid }) => [
      name,
      byOid.get(String(oid))?.map(([, , text]) => text ?? '') ?? [],
    ]),
  );
}
