import type { WritePacketRow, WriteShapeValue } from '../../generated/api.ts';
import type { Bind } from '../../core/writes/sql.ts';

/** Writes a statement, putting each value in through `bind`. */
export type Statement = (bind: Bind) => string;

export interface Table {
  /** In the table's order, without generated columns: those cannot be written back. */
  columns: string[];
  /** What an insert needs before VALUES to be allowed to give every column. */
  insertClause: string;
  /** The rows that the tail of a SELECT picks, each value as text that restores it exactly. */
  select(columns: readonly string[], tail: Statement): Promise<WritePacketRow[]>;
  /** Returns how many rows the statement changed. */
  run(statement: Statement): Promise<number>;
}

/** One connection, inside one transaction. */
export interface Transaction {
  /** Ends a SELECT so that its rows stay as they are until the transaction ends. */
  lockClause: string;
  /** Only under its exact name, so that no other spelling slips past a policy. */
  table(name: string): Promise<Table | undefined>;
  /** A running count of changed rows, those of triggers and cascades included. */
  totalChanges(): Promise<number>;
  commit(): Promise<void>;
  /** Rolls back whatever was not committed. */
  close(): Promise<void>;
}

export interface TransactionOptions {
  timeoutMs: number;
  /** Begins a write, once every other transaction with this id has ended. Without it, the transaction only reads. */
  writeId?: string;
}

export type Driver = (options: TransactionOptions) => Promise<Transaction>;

export function prepare<T>(
  statement: Statement,
  convert: (value: WriteShapeValue, column: string) => T,
  placeholder: (position: number) => string,
): { text: string; values: T[] } {
  const values: T[] = [];
  const text = statement((value, column) => placeholder(values.push(convert(value, column))));
  return { text, values };
}
