import { setTimeout } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { quoteName } from '../../core/writes/sql.ts';
import { messageOf, Refused } from '../result.ts';
import { prepare, type Driver, type Statement, type Table } from './driver.ts';
import { survivesAsText, toStored, toText, type Stored } from './sqlite-values.ts';

type Patiently = <T>(work: () => T) => Promise<T>;

const RETRY_MS = 15;
const COLUMNS = `SELECT c.name, c.type FROM sqlite_schema t, pragma_table_xinfo(t.name) c
  WHERE t.type = 'table' AND t.name = ? AND c.hidden = 0 ORDER BY c.cid`;

const codeOf = (error: unknown): string => (error instanceof Database.SqliteError ? error.code : '');

/** SQLite's own wait for a lock would block the event loop, and with it a lease of ours that holds the lock. */
async function whenUnlocked<T>(timeoutMs: number, work: () => T): Promise<T> {
  const deadline = performance.now() + timeoutMs;
  for (;;) {
    try {
      return work();
    } catch (error) {
      if (!codeOf(error).startsWith('SQLITE_BUSY')) throw error;
      if (performance.now() > deadline)
        throw new Refused('timed_out', `The database stayed locked for ${timeoutMs} ms.`);
      await setTimeout(RETRY_MS);
    }
  }
}

function tableOf(
  database: Database.Database,
  patiently: Patiently,
  name: string,
  types: Map<string, string>,
): Table {
  const typeOf = (column: string): string => types.get(column) ?? '';
  const bound = (statement: Statement): { text: string; values: Stored[] } =>
    prepare(
      statement,
      (value, column) => toStored(value, typeOf(column)),
      () => '?',
    );
  const exactText = (stored: Stored, column: string): string | null => {
    if (survivesAsText(stored, typeOf(column))) return toText(stored);
    throw new Refused(
      'inexact_value',
      `${name}.${column} holds a value that does not fit its declared type, so it could not be restored exactly.`,
    );
  };
  return {
    columns: [...types.keys()],
    insertClause: '',
    async select(columns, tail) {
      const { text, values } = bound(tail);
      const sql = `SELECT ${columns.map(quoteName).join(', ')} FROM ${quoteName(name)} ${text}`;
      const rows = await patiently(() =>
        database
          .prepare<Stored[], Stored[]>(sql)
          .safeIntegers()
          .raw()
          .all(...values),
      );
      return rows.map((row) =>
        Object.fromEntries(columns.map((column, index) => [column, exactText(row[index] ?? null, column)])),
      );
    },
    run(statement) {
      const { text, values } = bound(statement);
      return patiently(() => database.prepare(text).run(...values).changes);
    },
  };
}

export function sqliteDriver(locate: () => string): Driver {
  return async ({ timeoutMs, writeId }) => {
    const patiently: Patiently = (work) => whenUnlocked(timeoutMs, work);
    const file = locate();
    let opened: Database.Database | undefined;
    try {
      opened = new Database(file, { fileMustExist: true, timeout: 0 });
      // IMMEDIATE takes the file's one write lock, which also waits out any earlier attempt at this write.
      const begin = writeId ? 'PRAGMA synchronous = FULL; BEGIN IMMEDIATE' : 'PRAGMA schema_version; BEGIN';
      await patiently(() => opened?.exec(begin));
    } catch (error) {
      opened?.close();
      throw error instanceof Refused ? error : new Refused('unreachable', `${file}: ${messageOf(error)}`);
    }
    const database = opened;
    return {
      lockClause: '',
      async table(name) {
        const columns = await patiently(() =>
          database.prepare<[string], [string, string]>(COLUMNS).raw().all(name),
        );
        return columns.length > 0 ? tableOf(database, patiently, name, new Map(columns)) : undefined;
      },
      totalChanges: () => patiently(() => Number(database.prepare('SELECT total_changes()').pluck().get())),
      async commit() {
        await patiently(() => database.exec('COMMIT')).catch((error: unknown) => {
          const isDefinite = error instanceof Refused || codeOf(error).startsWith('SQLITE_CONSTRAINT');
          throw isDefinite ? error : new Refused('outcome_unknown', messageOf(error));
        });
      },
      close: () => Promise.resolve(void database.close()),
    };
  };
}
