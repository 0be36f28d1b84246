import type { WritePacketAction, WritePacketRow } from '#generated/api.ts';

export type Row = WritePacketRow;

export interface Column {
  name: string;
  type: string;
  nullable: boolean;
  default: string | null;
  comment: string | null;
  /** The values of its enum. */
  labels?: string[] | null;
  generated: boolean;
  /** The database numbers it when an insert does not: a sequence, an identity, a rowid. */
  numbered: boolean;
  /** It is part of some unique index. */
  unique: boolean;
  /** What keeps its values in order: an index, or the way in which the table itself is stored. */
  orderedBy: 'index' | 'table' | null;
  readable: boolean;
  masked?: boolean;
}

export interface ForeignKey {
  columns: string[];
  table: string;
  references: string[];
  on_delete: 'no action' | 'restrict' | 'cascade' | 'set null' | 'set default';
  on_update: ForeignKey['on_delete'];
}

export interface Table {
  /** Its one spelling: its own letter case, after its schema when that is not the default one. */
  name: string;
  /** Its name as a statement must write it. */
  quoted: string;
  /** The SELECT behind it, if it is a view. */
  view: string | null;
  comment: string | null;
  /** Every table that it inherits from or is a partition of, the nearest first. */
  parents: string[];
  isPartition: boolean;
  columns: Column[];
  /** Empty when nothing identifies its rows. */
  key: string[];
  foreignKeys: ForeignKey[];
  triggers: string[];
  /** What the role may do, in at least one column. */
  may: Record<WritePacketAction, boolean>;
}

/** The columns in which rows are shown and restored. A generated one cannot be written back. */
export function storedColumns({ columns }: Table): string[] {
  return columns.filter(({ readable, generated }) => readable && !generated).map(({ name }) => name);
}

export function typeOf({ columns }: Table, column: string): string {
  return columns.find(({ name }) => name === column)?.type ?? '';
}

export function isReadable(table: Table): boolean {
  const stored = storedColumns(table);
  return stored.length > 0 && table.key.every((column) => stored.includes(column));
}

/** A partition or an inheriting table is judged as its parent too. */
export const namesWithParents = (tables: readonly Table[]): string[] => [
  ...new Set(tables.flatMap(({ name, parents }) => [name, ...parents])),
];

/** The values of some columns as one string, to look a row up by. */
export function valuesId(row: Row, columns: readonly string[]): string {
  return columns.length === 1
    ? `${row[columns[0] ?? ''] ?? '\0'}`
    : JSON.stringify(columns.map((name) => row[name]));
}

/** The tables of one database, and which of them a connector reaches. */
export class Catalog<Entry extends Table = Table> {
  readonly #byName: Map<string, Entry>;

  constructor(
    readonly tables: readonly Entry[],
    private readonly listed: readonly string[] | undefined,
  ) {
    this.#byName = new Map(tables.map((table) => [table.name, table]));
  }

  get(name: string): Entry | undefined {
    return this.#byName.get(name);
  }

  /** A partition or an inheriting table is judged as its parent too. */
  lists(table: Pick<Table, 'name' | 'parents'>): boolean {
    return [table.name, ...table.parents].some((name) => this.listed?.includes(name));
  }

  reaches(table: Pick<Table, 'name' | 'parents'>): boolean {
    return this.listed === undefined || this.lists(table);
  }

  /** The table under which a partition's rows are shown, so that a row which moves between two is still one row. */
  homeOf(table: Entry): Entry {
    const parents = table.isPartition ? table.parents.flatMap((name) => this.get(name) ?? []) : [];
    return (
      parents.findLast((parent) => isReadable(parent) && this.reaches(parent) === this.reaches(table)) ??
      table
    );
  }

  /** With those of its partitions. */
  triggersOn(table: Table): string[] {
    const below = this.tables.filter(
      ({ isPartition, parents }) => isPartition && parents.includes(table.name),
    );
    return [...new Set([table, ...below].flatMap(({ triggers }) => triggers))];
  }

  /** The tables in which a statement on this one can find rows. */
  familyOf(table: Entry): Entry[] {
    const below = this.tables.filter(({ parents }) => parents.includes(table.name));
    return [...new Set([table, ...below].map((member) => this.homeOf(member)))];
  }
}

/** Read through such an index, rows would come in the order of a masked column. */
export const hasMaskedIndex = ({ columns }: Table): boolean =>
  columns.some(({ masked, orderedBy }) => masked && orderedBy);
