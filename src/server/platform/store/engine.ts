import type { Database, Dialect } from './tables.ts';

/** What differs between SQLite and PostgreSQL. */
export interface Engine {
  dialect: Dialect;
  reader: Database;
  writer: Database;
  /** Starts a transaction that excludes every other writer, so that seq_no follows commit order. */
  begin: readonly string[];
  commit: readonly string[];
  /** Calls back when another server has committed. Missing a call only delays events. */
  watch?: (onCommit: () => void) => void;
  close: () => Promise<void>;
}
