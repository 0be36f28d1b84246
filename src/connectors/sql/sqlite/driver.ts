import { mapInParts } from '#connectors/map-in-parts.ts';
import { messageOf, Refused, TargetBusy } from '#connectors/result.ts';
import { listOfNames, quoteName } from '#core/writes/sql.ts';
import { storedColumns } from '../catalog.ts';
import { bindWith, type Driver, type Transaction, type TransactionOptions } from '../driver.ts';
import { readCatalog, saysReplace, type SqliteTable } from './catalog.ts';
import { findChanges, keyFrom, watchingTriggers } from './changes.ts';
import { parseSqlite } from './grammar.ts';
import type { Ran } from './host.ts';
import { SqliteError, SqliteProcess } from './process.ts';
import { SqliteRows, storedValues, whereEach } from './rows.ts';
import { hintFor, inStoredOrder } from './stored-order.ts';
import { toStored, toText } from './values.ts';

/**
 * IMMEDIATE takes the file's one write lock, which also waits out any earlier attempt at this write. With no
 * spilling of its cache, the file stays as it was until the commit, and a second connection reads the rows before.
 */
const BEGIN: Record<TransactionOptions['purpose'], string> = {
  read: 'PRAGMA query_only = ON; PRAGMA schema_version; BEGIN',
  write: 'PRAGMA synchronous = FULL; PRAGMA cache_spill = OFF; BEGIN IMMEDIATE; SAVEPOINT start',
  settle: 'BEGIN IMMEDIATE',
};

const bind = bindWith(toStored, () => '?');

async function begin(
  process: SqliteProcess,
  file: string,
  options: TransactionOptions,
): Promise<Transaction> {
  const { purpose, limits } = options;
  const sides = purpose === 'write' ? (['after', 'before'] as const) : (['after'] as const);
  await process.ask('open', file, limits.lock_wait_ms, BEGIN[purpose], [...sides]).catch((error: Refused) => {
    throw error instanceof TargetBusy ? error : new Refused('unreachable', `${file}: ${messageOf(error)}`);
  });
  const { catalog, virtualTables } = await readCatalog(process, options.tables);
  const rows = new SqliteRows(process);
  const totalChanges = async (): Promise<number> =>
    Number((await process.ask('run', 'after', 'SELECT total_changes()', [[]])).rows[0]?.[0]);

  let watchedFrom: number | undefined;
  let mayHaveReplaced = false;
  /** The watch begins with the first write, by when a step has given a key to a table that has none. */
  async function write(sql: string, lists: unknown[][]): Promise<Ran> {
    if (watchedFrom === undefined) await process.ask('exec', watchingTriggers(catalog));
    watchedFrom ??= await totalChanges();
    mayHaveReplaced ||= saysReplace(sql);
    return process.ask('run', 'after', sql, lists);
  }

  return {
    catalog,
    // A SQLite database has no identity but its file, whose name it gives with every link followed.
    whereAmI: async () =>
      String(
        (await process.ask('run', 'after', "SELECT file FROM pragma_database_list WHERE name = 'main'", [[]]))
          .rows[0]?.[0],
      ),
    bind,
    parse: (text, functions) => parseSqlite(text, functions, catalog),
    select(table, columns, tail) {
      const { text, values } = bind(tail);
      return rows.select('after', table, columns, `${hintFor(table)} ${text}`, [values]);
    },
    find: rows.find,
    async page({ text, values }, skip, limit) {
      const found = await process.ask(
        'run',
        'after',
        await inStoredOrder(text, catalog),
        [values],
        skip,
        limit,
      );
      return { columns: found.columns, rows: found.rows.map((row) => row.map(toText)) };
    },
    count: ({ text, values }) =>
      process.ask('run', 'after', text, [values]).then(
        (found) => Number(found.rows[0]?.[0]),
        (error: Refused) => (error.code === 'rejected' ? undefined : Promise.reject(error)),
      ),

    canReturnKeys: ({ key }) => key.length > 0,
    returningClause: (_table, columns) => `RETURNING ${listOfNames(columns)}`,
    insertClause: '',
    mayReplace: (table) => mayHaveReplaced || (table as SqliteTable).replaces,
    async run({ text, values }, keysOf) {
      const ran = await write(await inStoredOrder(text, catalog), [values]);
      return {
        matched: ran.changes,
        keys: keysOf
          ? await mapInParts(ran.rows, (row) => keyFrom(keysOf, row.slice(-keysOf.key.length)))
          : [],
      };
    },
    async insertRows(table, given) {
      const columns = storedColumns(table).filter((column) => column in (given[0] ?? {}));
      const marks = columns.map(() => '?').join(', ');
      const lists = given.map((row) => storedValues(table, columns, row));
      await write(`INSERT INTO ${table.quoted} (${listOfNames(columns)}) VALUES (${marks})`, lists);
    },
    async updateRows(table, columns, given) {
      const set = columns.map((column) => `${quoteName(column)} = ?`).join(', ');
      const lists = given.map(({ key, values }) => [
        ...storedValues(table, columns, values),
        ...storedValues(table, table.key, key),
      ]);
      await write(`UPDATE ${table.quoted} SET ${set} ${whereEach(table.key)}`, lists);
    },
    async deleteRows(table, keys) {
      const lists = keys.map((key) => storedValues(table, table.key, key));
      await write(`DELETE FROM ${table.quoted} ${whereEach(table.key)}`, lists);
    },
    deferChecks: () => process.ask('exec', 'PRAGMA defer_foreign_keys = ON'),

    totalChanges,
    async changes() {
      const { changed, watched } = await findChanges(process, rows, catalog, mayHaveReplaced);
      const isComplete = watchedFrom === undefined || (await totalChanges()) - watchedFrom <= watched;
      const why = 'A trigger writes to a virtual table, which cannot be watched.';
      const unseen = isComplete
        ? []
        : [{ table: virtualTables.join(', ') || 'a virtual table', rows: null, why }];
      return { rows: changed, unseen, lostUnseen: new Map(), partitions: new Map() };
    },

    async restart() {
      // A trigger's RAISE(ROLLBACK) ends the whole transaction, and the savepoint with it.
      await process
        .ask('exec', 'ROLLBACK TO start; PRAGMA defer_foreign_keys = OFF')
        .catch(() => process.ask('exec', BEGIN.write));
      await process.ask('forget');
      watchedFrom = undefined;
    },
    commit: () =>
      process.ask('exec', 'COMMIT').catch((error: unknown) => {
        const isDefinite =
          error instanceof TargetBusy ||
          (error instanceof SqliteError && /^(SQLITE_CONSTRAINT|SILENT)/.test(error.sqliteCode));
        throw isDefinite ? error : new Refused('outcome_unknown', messageOf(error));
      }),
    close: () => process.release(),
  };
}

export function sqliteDriver(address: () => string): Driver {
  return {
    address,
    connectionsOfWrite: 1,
    hasOneWriter: true,
    async begin(options) {
      const file = address();
      const process = await SqliteProcess.take(options.limits);
      return begin(process, file, options).catch(async (error: unknown) => {
        await process.release();
        throw error;
      });
    },
  };
}
