import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { Kysely, SqliteDialect } from 'kysely';
import type { Engine } from './engine.ts';
import type { Database, Tables } from './tables.ts';

const MOST_CACHED_STATEMENTS = 1000;
const LOOK_AGAIN_MS = 50;

function withStatementCache(connection: Sqlite.Database): Database {
  const statements = new Map<string, Sqlite.Statement>();
  const prepare = (text: string): Sqlite.Statement => {
    if (statements.size > MOST_CACHED_STATEMENTS) statements.clear();
    const statement = statements.get(text) ?? connection.prepare(text);
    statements.set(text, statement);
    return statement;
  };
  return new Kysely<Tables>({
    dialect: new SqliteDialect({ database: { prepare, close: () => undefined } }),
  });
}

export function sqliteFileIn(dataDir: string): string {
  return join(dataDir, 'countersign.db');
}

/** SQLite answers "busy" at once, and does not wait, where waiting could deadlock or its time-out is 0. */
async function whenFree(attempt: () => unknown): Promise<void> {
  for (;;) {
    try {
      return void attempt();
    } catch (error) {
      if (!(error instanceof Sqlite.SqliteError && error.code.startsWith('SQLITE_BUSY'))) throw error;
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
  const writer = new Sqlite(file);
  await whenFree(() => writer.pragma('journal_mode = WAL'));
  writer.pragma('synchronous = FULL');
  // Each command runs under a savepoint, whose undo pages would otherwise go to a file.
  writer.pragma('temp_store = MEMORY');
  // Its own connection, so that a read neither waits for a command nor sees one half done.
  const reader = new Sqlite(file, { readonly: true });
  return {
    dialect: 'sqlite',
    reader: withStatementCache(reader),
    writer: withStatementCache(writer),
    begin: ['begin immediate'],
    commit: ['commit'],
    beginSnapshot: ['begin'],
    alone: (work) => alone(dataDir, work),
    close() {
      reader.close();
      writer.close();
      return Promise.resolve();
    },
  };
}
