import type { Shortcut } from './prepared.ts';
import type { Database, Dialect } from './tables.ts';

export const USUAL_READERS = 10;

/** What differs between SQLite and PostgreSQL. */
export interface Engine {
  dialect: Dialect;
  reader: Database;
  writer: Database;
  shortcuts: { reader?: Shortcut; writer: Shortcut };
  /** Starts a transaction that excludes every other writer, so that seq_no follows commit order. */
  begin: readonly string[];
  /** Repeats `begin` while another process holds the lock, where the database's own wait would block the thread. */
  whenFree?: (begin: () => Promise<void>) => Promise<void>;
  commit: readonly string[];
  /** Starts a read that sees one moment throughout. */
  beginSnapshot: readonly string[];
  /** Runs `work` while no other server on this database runs its own. */
  alone?: (work: () => Promise<void>) => Promise<void>;
  /** Calls back when another server has committed. Missing a call only delays events. */
  watch?: (onCommit: () => void) => void;
  /** Rewrites these tables and their indexes, so that no file keeps what was deleted. Throws if a reader is in the way. */
  compact: (tables: readonly string[]) => Promise<void>;
  close: () => Promise<void>;
}
