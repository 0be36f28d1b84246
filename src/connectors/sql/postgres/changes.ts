import { formatBytes, LIMITS } from '#core/service/limits.ts';
import type { EffectGap } from '#core/writes/effect.ts';
import {
  isReadable,
  storedColumns,
  valuesId,
  type Catalog,
  type ForeignKey,
  type Row,
  type Table,
} from '../catalog.ts';
import type { Changes, NetRow, Touches } from '../driver.ts';
import { isChanged, NetRows } from '../net-rows.ts';
import { hasNoKey, tooManyRows } from '../refusals.ts';
import type { PostgresTable } from './catalog.ts';
import type { Connection } from './connection.ts';
import type { Counted } from './counters.ts';
import { findRows, only, selectRows, whereAnyOf } from './rows.ts';

/** The writing transaction, and another on the snapshot from which it began. */
export type Sides = Record<'before' | 'after', Connection>;

/** A larger table is not searched from end to end: what its keys and its last pages do not show is unseen. */
const LARGEST_SEARCH_BYTES = 512 * 1024 * 1024;
const MOST_CANDIDATES = 4 * LIMITS.writeRows;
const PAGE_BYTES = 8192;
const LAST_PAGES = 600;
/** Our own row versions, those of subtransactions included. The lower bound leaves out frozen ones that have wrapped. */
const IS_OURS = 'age(xmin) BETWEEN -10000000 AND 0';

const total = ({ inserted, updated, deleted }: Counted): number => inserted + updated + deleted;

/**
 * Finds the rows behind PostgreSQL's own count of changes in each table. It goes from cheap to dear, and stops
 * as soon as a table's count is explained: the keys that statements returned, foreign keys, the table's last
 * pages, and only then all of it.
 */
class Search {
  readonly #rows: NetRows;
  readonly #keyless = new Map<Table, NetRow[]>();
  readonly #searchedWhole = new Set<Table>();
  /** Each table's remainder, with how many rows were known when it was worked out. */
  readonly #remainders = new Map<Table, { known: string; rows: number }>();

  constructor(
    private readonly sides: Sides,
    private readonly catalog: Catalog<PostgresTable>,
    private readonly counts: ReadonlyMap<PostgresTable, Counted>,
    private readonly touches: Touches,
  ) {
    this.#rows = new NetRows((side, ...wanted) => findRows(sides[side], ...wanted));
  }

  async run(): Promise<Pick<Changes, 'rows' | 'unseen'>> {
    for (const table of this.#open()) await this.#rows.look(table, this.#returnedKeys(table));
    await this.#followCascades(this.#rows.changed());
    for (const search of [this.#neighbours, this.#lastPages, this.#wholeTable]) {
      for (const table of this.counts.keys()) {
        if (this.#isOpen(table)) await this.#followCascades(await search.call(this, table));
      }
    }
    return {
      rows: [...this.#rows.changed(), ...[...this.#keyless.values()].flat()],
      unseen: [...this.counts.keys()].flatMap((table) => this.#gapIn(table) ?? []),
    };
  }

  #returnedKeys(table: Table): Row[] {
    return [...(this.touches.get(table)?.values() ?? [])].map(({ key }) => key);
  }

  /** How many of a table's counted changes the rows found so far do not explain. */
  #remainder(table: PostgresTable): number {
    const known = `${this.#rows.of(table).size} ${this.#keyless.get(table)?.length}`;
    const last = this.#remainders.get(table);
    const rows = last?.known === known ? last.rows : this.#countRemainder(table);
    this.#remainders.set(table, { known, rows });
    return rows;
  }

  #countRemainder(table: PostgresTable): number {
    const counted = this.counts.get(table) as Counted;
    const touches = this.touches.get(table);
    const hasHeirs =
      this.catalog.familyOf(table).length > 1 || (table.parents.length > 0 && !table.isPartition);
    let explained = this.#keyless.get(table)?.length ?? 0;
    let added = explained;
    let gone = 0;
    for (const [id, row] of this.#rows.of(table)) {
      // A key that a statement returned may be of another table in the family.
      const times = hasHeirs && !row.before && !row.after ? 0 : (touches?.get(id)?.times ?? 0);
      explained += times || Number(isChanged(row));
      if (row.after && !row.before) added += 1;
      if (row.before && !row.after) gone += 1;
    }
    // A row whose key changed looks added and gone, and was counted as one update.
    const rekeyed = Math.max(0, added - counted.inserted);
    const imbalance = counted.inserted - counted.deleted - (added - gone);
    return Math.max(Math.abs(total(counted) - explained + rekeyed), Math.abs(imbalance));
  }

  #isOpen(table: PostgresTable): boolean {
    return isReadable(table) && this.#remainder(table) > 0;
  }

  #open(): PostgresTable[] {
    return [...this.counts.keys()].filter((table) => table.key.length > 0 && this.#isOpen(table));
  }

  #rowsOf(name: string, among: readonly NetRow[]): NetRow[] {
    const table = this.catalog.get(name);
    const home = table && this.catalog.homeOf(table);
    return among.filter((row) => row.table === home);
  }

  /** Looks at the rows whose columns `own` hold what the columns `theirs` hold in any of `others`. */
  async #lookAtLinked(
    table: Table,
    own: string[],
    theirs: string[],
    others: (Row | null)[],
  ): Promise<NetRow[]> {
    const linked = others.filter(
      (row) => row !== null && theirs.every((column) => typeof row[column] === 'string'),
    );
    const distinct = new Map(linked.map((row) => [valuesId(row ?? {}, theirs), row]));
    const wanted = [...distinct.values()].map((row) =>
      Object.fromEntries(own.map((column, index) => [column, row?.[theirs[index] ?? ''] ?? null])),
    );
    if (wanted.length === 0 || !own.every((column) => storedColumns(table).includes(column))) return [];
    const { text, values } = whereAnyOf(table, own, wanted);
    const tail = { text: `${text} LIMIT ${LIMITS.writeRows}`, values };
    const found = await Promise.all(
      Object.values(this.sides).map((side) => selectRows(side, table.key, only(table), tail)),
    );
    return this.#rows.look(table, found.flat());
  }

  async #followCascades(start: readonly NetRow[]): Promise<void> {
    const acts = (action: ForeignKey['on_delete']): boolean => /cascade|set/.test(action);
    for (let changed = start; changed.length > 0;) {
      const reached: NetRow[][] = [];
      for (const table of this.#open()) {
        for (const { table: parent, columns, references, on_delete, on_update } of table.foreignKeys) {
          const gone = this.#rowsOf(parent, changed).filter(
            ({ before, after }) =>
              before && (!after || valuesId(before, references) !== valuesId(after, references)),
          );
          const parents = acts(on_delete) || acts(on_update) ? gone.map(({ before }) => before) : [];
          reached.push(await this.#lookAtLinked(table, columns, references, parents));
        }
      }
      changed = reached.flat();
    }
  }

  /** A trigger most often changes the rows that a changed row points at, or those that point at it. */
  async #neighbours(table: PostgresTable): Promise<NetRow[]> {
    if (table.key.length === 0) return [];
    const changed = this.#rows.changed();
    const statesOf = (name: string): (Row | null)[] =>
      this.#rowsOf(name, changed).flatMap(({ before, after }) => [before, after]);
    const links = [
      ...[...this.counts.keys()].flatMap(({ name, foreignKeys }) =>
        foreignKeys
          .filter((link) => link.table === table.name)
          .map(({ columns, references }) => ({ own: references, theirs: columns, other: name })),
      ),
      ...table.foreignKeys.map((link) => ({ own: link.columns, theirs: link.references, other: link.table })),
    ];
    const found: NetRow[][] = [];
    for (const { own, theirs, other } of links) {
      if (this.#isOpen(table)) found.push(await this.#lookAtLinked(table, own, theirs, statesOf(other)));
    }
    return found.flat();
  }

  /** The partitions that changed, where the role may search them one by one. */
  #sourcesOf(table: PostgresTable): { source: PostgresTable; bytes: number }[] {
    const { parts, bytes } = this.counts.get(table) as Counted;
    const isOpenToUs = ({ source }: (typeof parts)[number]): boolean =>
      source.seesVersions && isReadable(source) && !table.hidesRows;
    return parts.every(isOpenToUs) ? parts : [{ source: table, bytes }];
  }

  /** Looks at the rows that meet a condition on one side. Undefined when there are too many. */
  async #scan(
    table: PostgresTable,
    side: keyof Sides,
    conditionFor: (bytes: number) => string,
  ): Promise<NetRow[] | undefined> {
    const columns = table.key.length > 0 ? table.key : storedColumns(table);
    const parts: Row[][] = [];
    for (const { source, bytes } of this.#sourcesOf(table)) {
      const text = `WHERE ${conditionFor(bytes)} LIMIT ${MOST_CANDIDATES}`;
      parts.push(await selectRows(this.sides[side], columns, only(source), { text, values: [] }));
    }
    const found = parts.flat();
    if (found.length >= MOST_CANDIDATES) return undefined;
    if (table.key.length > 0) return this.#rows.look(table, found);
    this.#keyless.set(
      table,
      found.map((after) => ({ table, before: null, after })),
    );
    return [];
  }

  /** New rows of a table that only grows, such as an audit log, are at its end. */
  async #lastPages(table: PostgresTable): Promise<NetRow[]> {
    const { inserted } = this.counts.get(table) as Counted;
    if (inserted === 0 || !table.seesVersions) return [];
    const firstPage = (bytes: number): number =>
      Math.max(0, Math.floor(bytes / PAGE_BYTES) - LAST_PAGES - inserted);
    const isCheap = this.#sourcesOf(table).every(({ source }) => !source.isPartitioned);
    const atEnd = (bytes: number): string => `ctid >= '(${firstPage(bytes)},0)' AND ${IS_OURS}`;
    return (isCheap ? await this.#scan(table, 'after', atEnd) : undefined) ?? [];
  }

  async #wholeTable(table: PostgresTable): Promise<NetRow[]> {
    const bytes = this.#sourcesOf(table).reduce((sum, source) => sum + source.bytes, 0);
    if (bytes > LARGEST_SEARCH_BYTES || (!table.seesVersions && table.key.length === 0)) return [];
    const { rows } = await this.sides.after.query('SELECT txid_current() % 4294967296');
    // Old locks leave `xmax` set too, so the rows that we may have deleted are tried before all such rows.
    const passes: [keyof Sides, string][] = table.seesVersions
      ? [
          ['after', IS_OURS],
          ['before', `xmax <> 0 AND age(xmax) <= age('${Number(rows[0]?.[0])}'::xid)`],
          ['before', 'xmax <> 0'],
        ]
      : [
          ['after', 'true'],
          ['before', 'true'],
        ];
    const found: NetRow[][] = [];
    for (const [side, condition] of passes) {
      const changed = await this.#scan(table, side, () => condition);
      if (!changed) return found.flat();
      found.push(changed);
      if (table.seesVersions && !this.#mayHaveLostRows(table)) break;
    }
    this.#searchedWhole.add(table);
    return found.flat();
  }

  /** A row that is gone leaves no version of ours behind. Each was counted as a delete, or came back under a new key. */
  #mayHaveLostRows(table: PostgresTable): boolean {
    const { inserted, deleted } = this.counts.get(table) as Counted;
    const rows = [...this.#rows.of(table).values()];
    const gone = rows.filter(({ before, after }) => before && !after).length;
    const added = rows.filter(({ before, after }) => after && !before).length;
    return table.key.length > 0 && (gone < deleted || added - gone !== inserted - deleted);
  }

  /** After a whole search, a remainder is only a row that was written twice, or a change that was undone. */
  #gapIn(table: PostgresTable): EffectGap | undefined {
    const rows = this.#remainder(table);
    const isSearched = this.#searchedWhole.has(table);
    if (rows === 0 || (isSearched && !table.hidesRows)) return undefined;
    const gap = (why: string): EffectGap => ({ table: table.name, rows, why });
    if (!isReadable(table)) return gap("The connector's role may not read this table.");
    if (isSearched) return gap('Row-level security may hide these from the connector.');
    return table.seesVersions
      ? gap(
          `The table is too large to search: above ${formatBytes(LARGEST_SEARCH_BYTES)}, or with too many locked rows.`,
        )
      : gap('The role may read only some of its columns, so the table cannot be searched.');
  }
}

export async function findChanges(
  sides: Sides,
  catalog: Catalog<PostgresTable>,
  counts: ReadonlyMap<PostgresTable, Counted>,
  touches: Touches,
): Promise<Changes> {
  let leastRows = 0;
  for (const [table, { inserted, updated, deleted }] of counts) {
    if (table.key.length === 0 && updated + deleted > 0) throw hasNoKey(table);
    // A trigger may update one row many times, and a row that moves between partitions counts twice.
    leastRows += Math.max(inserted, deleted, updated > 2 * LIMITS.writeRows ? updated : 0);
  }
  if (leastRows > LIMITS.writeRows) throw tooManyRows(leastRows);
  const partitions = [...counts].map(
    ([table, { parts }]) =>
      [table, parts.flatMap(({ source }) => (source === table ? [] : source.name))] as const,
  );
  const { rows, unseen } = await new Search(sides, catalog, counts, touches).run();
  const lostUnseen = [...counts]
    .filter(([table]) => unseen.some((gap) => gap.table === table.name))
    .map(([table, { updated, deleted }]) => [table, updated + deleted] as const);
  return { rows, unseen, lostUnseen: new Map(lostUnseen), partitions: new Map(partitions) };
}
