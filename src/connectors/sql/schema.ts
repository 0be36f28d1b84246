import { listOf } from '#core/text/words.ts';
import type { ConnectorSchema, ConnectorTable } from '#generated/api.ts';
import { hasMaskedIndex, isReadable, type Catalog, type Table } from './catalog.ts';
import { MaskedColumns } from './masked-columns.ts';
import { storedInMaskedOrder } from './refusals.ts';
import { markedColumns, type SqlSettings } from './settings.ts';

const ACTIONS = ['insert', 'update', 'delete'] as const;

function describeTable(catalog: Catalog, settings: SqlSettings, table: Table): ConnectorTable {
  const [volatile, sensitive] = [settings.volatile_columns, settings.sensitive_columns].map((list) =>
    markedColumns(list, table),
  );
  return {
    name: table.name,
    in_reach: catalog.reaches(table),
    ...(table.comment && { comment: table.comment }),
    ...(table.parents[0] && { parent: table.parents[0] }),
    may: [
      ...(isReadable(table) ? (['read'] as const) : []),
      ...ACTIONS.filter((action) => table.may[action]),
    ],
    key: table.key,
    columns: table.columns.map((column) => ({
      name: column.name,
      type: column.type,
      ...(!column.nullable && { required: true }),
      ...(column.default && !column.generated && { default: column.default }),
      ...(column.numbered && { numbered: true }),
      ...(column.generated && { generated: true }),
      ...(column.labels && { labels: column.labels }),
      ...(!column.readable && { unreadable: true }),
      ...(volatile?.includes(column.name) && { volatile: true }),
      ...(sensitive?.includes(column.name) && { sensitive: true }),
      ...(column.comment && { comment: column.comment }),
    })),
    foreign_keys: table.foreignKeys,
    triggers: catalog.triggersOn(table),
  };
}

/** Partitions are left out, unless one is listed by itself: they are read and written through their table. */
export function describeSchema(catalog: Catalog, settings: SqlSettings): ConnectorSchema['items'] {
  return catalog.tables
    .filter((table) => !table.view && (!table.isPartition || settings.tables?.includes(table.name)))
    .map((table) => describeTable(catalog, settings, table));
}

/** What would make the connector fail later: a listed table that is not there, a missing privilege, a stale mark. */
export function findProblems(
  catalog: Catalog,
  { tables = [], operations, ...settings }: SqlSettings,
): string[] {
  const inTables = tables.flatMap((name) => {
    const table = catalog.get(name);
    if (!table || table.view) {
      const alike = catalog.tables.find(
        (each) => !each.view && each.name.toLowerCase() === name.toLowerCase(),
      );
      return `There is no table named ${name}.${alike ? ` There is one named ${alike.name}.` : ''}`;
    }
    const needed = ACTIONS.filter((action) => operations?.includes(action) ?? true);
    const missing = [
      ...(isReadable(table) ? [] : ['select']),
      ...needed.filter((action) => !table.may[action]),
    ];
    return missing.length > 0
      ? `The role lacks ${listOf(
          missing.map((each) => each.toUpperCase()),
          'and',
        )} on ${name}.`
      : [];
  });
  const columns = new Set(
    catalog.tables.flatMap(({ name, columns }) => columns.map((column) => `${name}.${column.name}`)),
  );
  const marked = [
    ...(settings.volatile_columns ?? []),
    ...(settings.sensitive_columns ?? []),
    ...Object.keys(settings.masked_columns ?? {}),
  ];
  return [
    ...inTables,
    ...catalog.tables
      .filter((table) => catalog.reaches(table))
      .flatMap((table) => storedInMaskedOrder(table) ?? []),
    ...marked.filter((name) => !columns.has(name)).map((name) => `There is no column named ${name}.`),
  ];
}

/** Notes in the catalog which columns are masked. */
export function markMasked(catalog: Catalog, settings: SqlSettings): void {
  if (Object.keys(settings.masked_columns ?? {}).length === 0) return;
  const columns = new MaskedColumns(describeSchema(catalog, settings), settings.masked_columns ?? {});
  for (const table of catalog.tables) {
    const masked = [table.name, ...table.parents].flatMap((name) => columns.maskedIn(name));
    for (const column of table.columns) column.masked = masked.includes(column.name);
  }
  // A table is read through the indexes of its partitions and children too.
  for (const { parents, columns } of catalog.tables.filter(hasMaskedIndex))
    for (const column of parents.flatMap((name) => catalog.get(name)?.columns ?? []))
      column.orderedBy ??= columns.find(({ name }) => name === column.name)?.orderedBy ?? null;
}
