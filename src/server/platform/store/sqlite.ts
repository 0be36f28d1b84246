import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { Kysely, SqliteDialect, SqliteQueryCompiler, ValueNode, type LimitNode } from 'kysely';
import type { Engine } from './engine.ts';
import type { Shortcut } from './prepared.ts';
import type { Database, Tables } from './tables.ts';

const MOST_CACHED_STATEMENTS = 1000;
const LOOK_AGAIN_MS = 10;
const LOCK_WAIT_MS = 5000;

export const SQLITE_FILE = 'countersign.db';

/** SQLite plans a statement anew at each run if its limit is a parameter, which takes longer than most runs. */
class LimitsAsText extends SqliteQueryCompiler {
  protected override visitLimit(node: LimitNode): void {
    const given = ValueNode.is(node.limit) && node.limit.value;
    if (Number.isSafeInteger(given)) this.append(`limit ${Number(given)}`);
    else super.visitLimit(node);
  }
}

class WithLimitsAsText extends SqliteDialect {
  override createQueryCompiler = (): LimitsAsText => new LimitsAsText();
}

function withStatementCache(connection: Sqlite.Database): { db: Database; shortcut: Shortcut } {
  const statements = new Map<string, Sqlite.Statement>();
  const prepare = (text: string): Sqlite.Statement => {
    if (statements.size > MOST_CACHED_STATEMENTS) statements.clear();
    const statement = statements.get(text) ?? connection.prepare(text);
    statements.set(text, statement);
    return statement;
  };
  return {
    db: new Kysely<Tables>({
      dialect: new WithLimitsAsText({ database: { prepare, close: () => undefined } }),
    }),
    shortcut(text, parameters) {
      const statement = prepare(text);
      if (statement.reader) return statement.all(parameters);
      statement.run(parameters);
      return [];
    },
  };
}

export function sqliteFileIn(dataDir: string): string {
  return join(dataDir, SQLITE_FILE);
}

/** SQLite answers "busy" at once, and does not wait, where waiting could deadlock or its time-out is 0. */
async function whenFree(attempt: () => unknown, waitMs = Infinity): Promise<void> {
  const deadline = performance.now() + waitMs;
  for (;;) {
    try {
      return void (await attempt());
    } catch (error) {
      const isBusy = error instanceof Sqlite.SqliteError && error.code.startsWith('SQLITE_BUSY');
      if (!isBusy || performance.now() > deadline) throw error;
      await setTimeout(LOOK_AGAIN_MS);
    }
  }
}

/** Holds the lock of a second, empty database, which the system releases even if this process is killed. */
async function alone(dataDir: string, work: () => Promise<void>): Promise<void> {
  const lock = new Sqlite(join(dataDir, 'start.lock'), { timeout: 0 });
  try {
    await whenFree(() => lock.exec('begin immediate'));
    await work();
  } finally {
    lock.close();
  }
}

export async function openSqlite(dataDir: string): Promise<Engine> {
  const file = sqliteFileIn(dataDir);
  const writer = new Sqlite(file, { timeout: 0 });
  await whenFree(() => writer.pragma('journal_mode = WAL'));
  await whenFree(() => writer.pragma('synchronous = FULL'));
  // Each command runs under a savepoint, whose undo pages would otherwise go to a file.
  writer.pragma('temp_store = MEMORY');
  // Most pages in the log are newer copies of the same few, so a longer log means fewer to copy back.
  writer.pragma('wal_autocheckpoint = 4000');
  // Its own connection, so that a read neither waits for a command nor sees one half done.
  return engineOf(dataDir, new Sqlite(file, { readonly: true }), writer);
}

/** Changes nothing in the database, not even its journal mode. */
export function openSqliteToRead(dataDir: string): Engine {
  const reader = new Sqlite(sqliteFileIn(dataDir), { readonly: true });
  return engineOf(dataDir, reader, reader);
}

/** Moves the write-ahead log into the database file. Closing does too, but says nothing if the disk is full. */
export function foldIntoOneFile(dataDir: string): void {
  const db = new Sqlite(sqliteFileIn(dataDir));
  try {
    db.pragma('journal_mode = DELETE');
  } finally {
    db.close();
  }
}

function compact(writer: Sqlite.Database): void {
  // The copy that it makes is as large as the database.
  writer.pragma('temp_store = FILE');
  try {
    writer.exec('vacuum');
  } finally {
    writer.pragma('temp_store = MEMORY');
  }
}

function emptyLog(writer: Sqlite.Database): void {
  const [{ busy }] = writer.pragma('wal_checkpoint(truncate)') as [{ busy: number }];
  if (busy) throw new Error('Another program is reading the database, so its log cannot be emptied yet.');
}

function engineOf(dataDir: string, reader: Sqlite.Database, writer: Sqlite.Database): Engine {
  const [reading, writing] = [withStatementCache(reader), withStatementCache(writer)];
  return {
    dialect: 'sqlite',
    reader: reading.db,
    writer: writing.db,
    shortcuts: { reader: reading.shortcut, writer: writing.shortcut },
    begin: ['begin immediate'],
    whenFree: (begin) => whenFree(begin, LOCK_WAIT_MS),
    commit: ['commit'],
    beginSnapshot: ['begin'],
    alone: (work) => alone(dataDir, work),
    // Holding the connection keeps out the store's own transactions.
    compact: () =>
      writing.db.connection().execute(() => {
        emptyLog(writer);
        compact(writer);
        return Promise.resolve(emptyLog(writer));
      }),
    close() {
      reader.close();
      writer.close();
      return Promise.resolve();
    },
  };
}
