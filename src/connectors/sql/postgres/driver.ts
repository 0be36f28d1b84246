import { Refused } from '#connectors/result.ts';
import type { ConnectorLimits } from '#core/writes/connector-limits.ts';
import { listOfNames, quoteName } from '#core/writes/sql.ts';
import { hasMaskedIndex, isReadable, storedColumns, typeOf, type Row, type Table } from '../catalog.ts';
import {
  bindWith,
  type BoundSql,
  type Driver,
  type Transaction,
  type TransactionOptions,
} from '../driver.ts';
import { SILENCE_MS } from '../keep-alive.ts';
import { readCatalog, type PostgresTable } from './catalog.ts';
import { findChanges } from './changes.ts';
import { connect, type Answer, type Connection } from './connection.ts';
import { countedSince, readCounters, type Counters } from './counters.ts';
import { fateOf, identify } from './fate.ts';
import { parsePostgres } from './grammar.ts';
import { missingGrants } from './grants.ts';
import {
  findRows,
  givenRows,
  only,
  returnedColumns,
  selectRows,
  toRows,
  valuesIn,
  whereAnyOf,
} from './rows.ts';

/** Values stay in the server's own text, which it reads back exactly. These settings fix how it writes them. */
const DISPLAY = {
  DateStyle: 'ISO',
  TimeZone: 'UTC',
  IntervalStyle: 'iso_8601',
  extra_float_digits: '3',
  bytea_output: 'hex',
};
const settingsOf = (value: (fixed: string) => string): string =>
  Object.entries(DISPLAY)
    .map(([name, fixed]) => `SET LOCAL ${name} TO ${value(fixed)};`)
    .join(' ');
const FOR_DISPLAY = settingsOf((fixed) => `'${fixed}'`);
const AS_IN_PSQL = settingsOf(() => 'DEFAULT');

const bind = bindWith(
  (value) => (value === null ? null : String(value)),
  // Beside an integer column, PostgreSQL would take an untyped decimal for an integer.
  (position, type) => (type === 'decimal' ? `CAST($${position} AS numeric)` : `$${position}`),
);

/** Backslashes must end strings where the parser saw them end. */
function beginning(mode: string, limits: ConnectorLimits, snapshot?: string): string {
  return `BEGIN ISOLATION LEVEL ${mode}; ${snapshot ? `SET TRANSACTION SNAPSHOT '${snapshot}';` : ''} ${FOR_DISPLAY}
    SET LOCAL standard_conforming_strings = on; SET LOCAL jit = off;
    SET LOCAL statement_timeout = ${Math.ceil(limits.timeout_ms)}; SET LOCAL lock_timeout = ${Math.ceil(limits.lock_wait_ms)};
    SET LOCAL idle_in_transaction_session_timeout = ${SILENCE_MS}; SET LOCAL tcp_user_timeout = ${SILENCE_MS}`;
}

async function exportSnapshot(connection: Connection): Promise<string> {
  return (await connection.query('SELECT pg_export_snapshot()')).rows[0]?.[0] ?? '';
}

/** `opened` collects the connections, so that they are ended whatever fails. */
async function begin(url: string, options: TransactionOptions, opened: Connection[]): Promise<Transaction> {
  const { purpose, writeId, limits } = options;
  const open = async (mode: string, snapshot?: string): Promise<Connection> => {
    const connection = await connect(url, limits);
    opened.push(connection);
    await connection.script(beginning(mode, limits, snapshot));
    return connection;
  };
  const after = await open(purpose === 'write' ? 'REPEATABLE READ' : 'READ COMMITTED READ ONLY');
  // A dead server's COMMIT may still be on its way. Its transaction holds this lock until that is settled.
  if (writeId) await after.query('SELECT pg_advisory_xact_lock(hashtextextended($1, 0))', [writeId]);
  // A second connection on the same snapshot goes on seeing every row as it was before the write.
  const before =
    purpose === 'write' ? await open('REPEATABLE READ READ ONLY', await exportSnapshot(after)) : after;
  const catalog = await readCatalog(after, options.tables);
  let start: Counters = new Map();
  if (purpose === 'write') start = await readCounters(after);

  /** In the role's own time zone and styles, which defaults and triggers depend on. */
  async function runAsInPsql({ text, values }: BoundSql): Promise<Answer> {
    await after.script(AS_IN_PSQL);
    const answer = await after.query(text, values);
    await after.script(FOR_DISPLAY);
    return answer;
  }

  /** A time in a key was returned as JSON writes it, and rows are known by how they are shown. */
  async function keysFrom(table: Table, { rows }: Answer): Promise<Row[]> {
    const returned = rows.map((row) => row.slice(-table.key.length));
    if (table.key.every((column) => /^(\w*int(eger)?|text|uuid|character.*)$/.test(typeOf(table, column))))
      return toRows(table.key, returned);
    const { text, values } = givenRows(table, table.key, returned);
    return toRows(table.key, (await after.query(text, values)).rows);
  }

  /** A bitmap scan may still use the index, since it gives rows in the order in which they are stored. */
  async function hideOrderOf(tables: readonly Table[]): Promise<void> {
    if (tables.some(hasMaskedIndex))
      await after.script('SET LOCAL enable_indexscan = off; SET LOCAL enable_indexonlyscan = off');
  }

  return {
    catalog,
    // A physical replica keeps both numbers, so a failover changes nothing. A restored dump is another database.
    async whereAmI() {
      const { rows } = await after.query(`SELECT concat('postgres ', system_identifier, ' ', oid)
        FROM pg_control_system(), pg_database WHERE datname = current_database()`);
      return rows[0]?.[0] ?? '';
    },
    missingGrants: () => missingGrants(after, catalog),
    bind,
    async parse(text, functions) {
      const parsed = await parsePostgres(text, functions, catalog, after);
      await hideOrderOf(parsed.tables);
      return parsed;
    },
    async select(table, columns, tail) {
      await hideOrderOf([table]);
      return selectRows(after, columns, table.quoted, bind(tail));
    },
    find: (side, ...wanted) => findRows(side === 'before' ? before : after, ...wanted),
    async page({ text, values }, skip, limit) {
      await after.script(`${AS_IN_PSQL} SET LOCAL DateStyle = 'ISO'`);
      await after.query(`DECLARE page NO SCROLL CURSOR FOR ${text}`, values);
      if (skip > 0) await after.query(`MOVE ${skip} FROM page`);
      const { fields, rows } = await after.query(`FETCH ${limit} FROM page`);
      return { columns: fields.map(({ name }) => name), rows };
    },
    async count(select) {
      await after.script('SAVEPOINT counting');
      const answer = await runAsInPsql(select).catch((error: unknown) => {
        if (!(error instanceof Refused) || error.code !== 'rejected') throw error;
      });
      await after.script('ROLLBACK TO counting; RELEASE counting');
      return answer ? Number(answer.rows[0]?.[0]) : undefined;
    },

    canReturnKeys(table, action) {
      // RETURNING fails under a rule, and for a new row that row-level security hides.
      const { hasRules, hidesRows } = table as PostgresTable;
      return table.key.length > 0 && isReadable(table) && !hasRules && !(hidesRows && action === 'insert');
    },
    returningClause: (table, columns) => `RETURNING ${returnedColumns(table, table.quoted, columns)}`,
    insertClause: ' OVERRIDING SYSTEM VALUE',
    mayReplace: () => false,
    async run(statement, keysOf) {
      const answer = await runAsInPsql(statement);
      return { matched: answer.rowCount ?? 0, keys: keysOf ? await keysFrom(keysOf, answer) : [] };
    },
    async insertRows(table, rows) {
      const columns = storedColumns(table).filter((column) => column in (rows[0] ?? {}));
      const { text, values } = givenRows(table, columns, valuesIn(columns, rows));
      const into = `INSERT INTO ${table.quoted} (${listOfNames(columns)}) OVERRIDING SYSTEM VALUE`;
      await runAsInPsql({ text: `${into} ${text}`, values });
    },
    async updateRows(table, columns, rows) {
      const { key } = table;
      const given = rows.map((row) =>
        [...valuesIn(key, [row.key]), ...valuesIn(columns, [row.values])].flat(),
      );
      const { text, values } = givenRows(table, [...key, ...columns], given);
      const set = columns.map((column, index) => `${quoteName(column)} = given.c${key.length + index}`);
      const where = key.map((column, index) => `target.${quoteName(column)} = given.c${index}`);
      await runAsInPsql({
        text: `UPDATE ${only(table)} target SET ${set.join(', ')} FROM (${text}) given WHERE ${where.join(' AND ')}`,
        values,
      });
    },
    async deleteRows(table, keys) {
      const { text, values } = whereAnyOf(table, table.key, keys);
      await runAsInPsql({ text: `DELETE FROM ${only(table)} ${text}`, values });
    },
    deferChecks: () => after.script('SET CONSTRAINTS ALL DEFERRED'),

    async totalChanges() {
      const counters = [...(await readCounters(after)).values()];
      return counters.reduce((sum, { inserted, updated, deleted }) => sum + inserted + updated + deleted, 0);
    },
    async changes(touches) {
      await runAsInPsql({ text: 'SET CONSTRAINTS ALL IMMEDIATE', values: [] });
      const { counts, uncounted } = await countedSince(after, catalog, start);
      const found = await findChanges({ before, after }, catalog, counts, touches);
      return { ...found, unseen: [...found.unseen, ...uncounted] };
    },

    async restart() {
      await after.script('ROLLBACK');
      await after.script(beginning('REPEATABLE READ', limits, await exportSnapshot(before)));
      start = await readCounters(after);
    },
    identify: () => identify(after),
    fateOf: (transactionId) => fateOf(after, transactionId),
    async commit() {
      await after.script(AS_IN_PSQL);
      await after.script('COMMIT').catch((error: Refused) => {
        throw error.code === 'unreachable' ? new Refused('outcome_unknown', error.message) : error;
      });
    },
    close: async () => void (await Promise.all(opened.map((connection) => connection.end()))),
  };
}

export function postgresDriver(address: () => string): Driver {
  return {
    address,
    connectionsOfWrite: 2,
    hasOneWriter: false,
    begin(options) {
      const opened: Connection[] = [];
      return begin(address(), options, opened).catch(async (error: unknown) => {
        await Promise.all(opened.map((connection) => connection.end()));
        throw error;
      });
    },
  };
}
