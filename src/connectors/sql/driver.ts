import type { ConnectorLimits } from '#core/writes/connector-limits.ts';
import type { EffectGap } from '#core/writes/effect.ts';
import type { WritePacketAction, WriteShapeValue } from '#generated/api.ts';
import type { Mention } from '../connector.ts';
import type { Catalog, Row, Table } from './catalog.ts';

/** Writes a statement, putting each value in through `bind` with the type of the place that it fills. */
export type Sql = (bind: (value: WriteShapeValue, type: string) => string) => string;

export interface BoundSql {
  text: string;
  values: unknown[];
}

/** What a statement does, as the database's own grammar reads it. */
export interface Parsed {
  /** Each table and view that it names. */
  tables: Table[];
  /** Its own write first, then those of its WITH clause. */
  writes: { table: Table; action: WritePacketAction }[];
  /** The columns that it names, in any table. */
  columns: string[];
  /** It reads columns without naming them, as `*` does. */
  readsAll: boolean;
  /** The columns to which it gives a value, and whether that value comes from a clock. */
  assigned: { table: Table; column: string; fromClock: boolean }[];
  mentions: Mention[];
  /** It calls something that may answer differently the next time. */
  mayVary: boolean;
  /** The same statement, which also returns these columns of the rows that it writes. Absent for a SELECT. */
  returning?: (columns: readonly string[]) => string;
}

export function nothingParsed(): Parsed {
  return { tables: [], writes: [], columns: [], readsAll: false, assigned: [], mentions: [], mayVary: false };
}

/** One row as it was when the transaction began, and as it is now. */
export interface NetRow {
  table: Table;
  before: Row | null;
  after: Row | null;
  digested?: string[];
}

/** How often our own statements wrote each row, by table and by the row's key. */
export type Touches = Map<Table, Map<string, { key: Row; times: number }>>;

export interface Changes {
  rows: NetRow[];
  unseen: EffectGap[];
  /** How many of the unseen changes in a table are updates or deletes. */
  lostUnseen: Map<Table, number>;
  /** Each table's partitions in which rows changed. */
  partitions: Map<Table, string[]>;
}

/** One transaction on one database. Every value that it returns is text that restores the value exactly. */
export interface Transaction {
  catalog: Catalog;
  /** Which database this is. */
  whereAmI(): Promise<string>;
  missingGrants?(): Promise<Map<string, string[]>>;
  bind(sql: Sql): BoundSql;
  /** Refuses whatever is not on the allow-list. `functions` are those that an admin has added to it. */
  parse(text: string, functions: readonly string[]): Promise<Parsed>;

  /** The rows that the tail of a SELECT picks. */
  select(table: Table, columns: readonly string[], tail: Sql): Promise<Row[]>;
  /** The rows that agree with any of `wanted` in the columns `by`, before the write or now. */
  find(side: 'before' | 'after', table: Table, by: readonly string[], wanted: readonly Row[]): Promise<Row[]>;
  /** A part of what a SELECT returns. */
  page(
    select: BoundSql,
    skip: number,
    limit: number,
  ): Promise<{ columns: string[]; rows: (string | null)[][] }>;
  /** The number that a SELECT returns, or undefined if it fails. */
  count(select: BoundSql): Promise<number | undefined>;

  /** Whether a write on this table can be asked for its keys without changing what it does. */
  canReturnKeys(table: Table, action: WritePacketAction): boolean;
  returningClause(table: Table, columns: readonly string[]): string;
  /** What an insert needs before VALUES to be allowed to give every column. */
  insertClause: string;
  /** Whether a statement so far may have deleted rows of this table to make room for others. */
  mayReplace(table: Table): boolean;
  /** Runs a statement as the database's own client would. With `keysOf`, it must return that table's key last. */
  run(statement: BoundSql, keysOf?: Table): Promise<{ matched: number; keys: Row[] }>;
  insertRows(table: Table, rows: readonly Row[]): Promise<void>;
  updateRows(
    table: Table,
    columns: readonly string[],
    rows: readonly { key: Row; values: Row }[],
  ): Promise<void>;
  deleteRows(table: Table, keys: readonly Row[]): Promise<void>;
  /** Puts off the checks of foreign keys, as far as the database allows. */
  deferChecks(): Promise<void>;

  /** A running count of row changes, those of triggers and cascades included. */
  totalChanges(): Promise<number>;
  /** Every row that differs from when the transaction began, once deferred triggers have run. */
  changes(touches: Touches): Promise<Changes>;

  /** Rolls back, and begins again on the same data. */
  restart(): Promise<void>;
  /** Where the database can: a name by which it can be asked later what became of this transaction. */
  identify?(): Promise<string>;
  /** What became of the transaction of that name, if the database still knows. */
  fateOf?(transactionId: string): Promise<'committed' | 'aborted' | undefined>;
  commit(): Promise<void>;
  /** Rolls back whatever was not committed. */
  close(): Promise<void>;
}

export interface TransactionOptions {
  /** `settle` only reads, but first waits for every other transaction with this id to end, as a write does. */
  purpose: 'read' | 'write' | 'settle';
  writeId?: string;
  limits: ConnectorLimits;
  /** The tables that the connector lists. */
  tables?: readonly string[];
}

export interface Driver {
  address(): string;
  connectionsOfWrite: number;
  /** The whole database has one write lock. */
  hasOneWriter: boolean;
  begin(options: TransactionOptions): Promise<Transaction>;
}

export function bindWith(
  convert: (value: WriteShapeValue, type: string) => unknown,
  placeholder: (position: number, type: string) => string,
): Transaction['bind'] {
  return (sql) => {
    const values: unknown[] = [];
    const text = sql((value, type) => placeholder(values.push(convert(value, type)), type));
    return { text, values };
  };
}

/** What the steps of a write say of themselves, apart from the rows that they change. */
export type Intent = Pick<Parsed, 'tables' | 'writes' | 'columns' | 'assigned' | 'mayVary'> &
  Partial<Pick<Parsed, 'mentions'>> & {
    /** Only plain SQL has it. */
    readsAll?: boolean;
  };
