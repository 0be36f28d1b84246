import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { Kysely, SqliteDialect } from 'kysely';
import type { Engine } from './engine.ts';
import type { Database, Tables } from './tables.ts';

const MOST_CACHED_STATEMENTS = 1000;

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

export function openSqlite(dataDir: string): Engine {
  const file = sqliteFileIn(dataDir);
  const writer = new Sqlite(file);
  writer.pragma('journal_mode = WAL');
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
    close() {
      reader.close();
      writer.close();
      return Promise.resolve();
    },
  };
}
