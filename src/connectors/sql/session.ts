import { LIMITS } from '#core/service/limits.ts';
import { digestUntouched, PAGE_ROWS, type Effect } from '#core/writes/effect.ts';
import { pick, rowName } from '#core/writes/rows.ts';
import { quoteName, stepSql, whereSql, type Bind } from '#core/writes/sql.ts';
import { isRequest, writtenColumns, type SqlStep, type StatementStep } from '#core/writes/steps.ts';
import type { WritePacketChange, WritePacketRowChange, WritePacketStep } from '#generated/api.ts';
import { Refused } from '../result.ts';
import { storedColumns, typeOf, valuesId, type Row, type Table } from './catalog.ts';
import type { Intent, Parsed, Sql, Touches, Transaction } from './driver.ts';
import { mentionsOfStep } from './mentions.ts';
import { notUnique, tooManyRows } from './refusals.ts';
import { requireUnchanged, restore } from './restore.ts';
import type { SqlSettings } from './settings.ts';
import { readStatements, requireWithinLimit } from './statements.ts';

/** Writes SQL whose values each fill a column of one table. */
export const forColumnsOf =
  (table: Table, write: (bind: Bind) => string): Sql =>
  (bind) =>
    write((value, column) => bind(value, typeOf(table, column)));

/** Only under its exact name, so that no other spelling slips past a policy. */
export function tableNamed({ catalog }: Transaction, name: string, columns: readonly string[] = []): Table {
  const table = catalog.get(name);
  if (!catalog.reaches(table ?? { name, parents: [] }))
    throw new Refused('out_of_scope', `This connector may not touch the table ${name}.`);
  if (!table || table.view)
    throw new Refused(
      'rejected',
      `There is no table named ${name}. Letter case counts, and the default schema is left out.`,
    );
  const stored = table.columns.filter(({ generated }) => !generated).map((column) => column.name);
  const unknown = columns.find((column) => !stored.includes(column));
  if (unknown)
    throw new Refused('rejected', `${name} has no stored column ${unknown}. It has ${stored.join(', ')}.`);
  return table;
}

function intentOfStep(transaction: Transaction, step: SqlStep): Intent {
  const columns = [...step.key, ...writtenColumns(step), ...(step.where ?? []).map(({ column }) => column)];
  const table = tableNamed(transaction, step.table, columns);
  const mentions = mentionsOfStep(step, table);
  // A table with no key of its own is known by the step's.
  for (const member of [table, ...transaction.catalog.familyOf(table)])
    if (member.key.length === 0) member.key = step.key;
  const assigned = writtenColumns(step).map((column) => ({ table, column, fromClock: false }));
  return {
    tables: [table],
    writes: [{ table, action: step.action }],
    columns,
    assigned,
    mentions,
    mayVary: false,
  };
}

/** Runs the steps of one write inside one transaction, the same way on every database. */
export class Session {
  /** The rows that the steps themselves wrote. */
  readonly touches: Touches = new Map();
  /** The tables that a step wrote without saying which rows. */
  readonly blind = new Set<Table>();
  readonly intents: Intent[] = [];
  readonly #read = new Map<StatementStep, ReturnType<typeof readStatements>>();

  constructor(
    readonly transaction: Transaction,
    readonly settings: SqlSettings,
    /** The effect that a revert takes back. */
    readonly restores?: Effect,
  ) {}

  /** Checks every step, and runs none. */
  async inspect(steps: readonly WritePacketStep[]): Promise<Intent[]> {
    const intents: Intent[] = [];
    for (const step of steps) {
      if (isRequest(step)) throw new Refused('unsupported', 'A SQL connector cannot send a request.');
      if (step.kind === 'sql') intents.push(intentOfStep(this.transaction, step));
      if (step.kind === 'statement') intents.push(...(await this.#statementsOf(step)));
    }
    return intents;
  }

  async apply(steps: readonly WritePacketStep[]): Promise<WritePacketChange[]> {
    this.intents.push(...(await this.inspect(steps)));
    if (this.restores) await requireUnchanged(this, this.restores);
    const changes: WritePacketChange[] = [];
    let total = await this.transaction.totalChanges();
    for (const step of steps) {
      const { columns = [], rows = [], matched } = await this.#applyStep(step);
      const earlier = total;
      total = await this.transaction.totalChanges();
      const indirect = Math.max(0, total - earlier - matched);
      const holdsRows = step.kind === 'sql' && rows.length === matched;
      changes.push({ columns, rows: holdsRows ? rows : [], indirect, ...(!holdsRows && { matched }) });
    }
    // Many wide rows are in the effect alone, so that the packet stays small.
    if (JSON.stringify(changes).length <= LIMITS.jsonBodyBytes) return changes;
    return changes.map((change) => ({ ...change, rows: [], matched: change.matched ?? change.rows.length }));
  }

  /** Notes that rows were written, or with `times` 0 that they are worth a look. */
  touch(table: Table, keys: readonly Row[], times = 1): void {
    for (const member of this.transaction.catalog.familyOf(table)) {
      const touched = this.touches.get(member) ?? new Map<string, { key: Row; times: number }>();
      this.touches.set(member, touched);
      if (String(member.key) !== String(table.key)) this.blind.add(member);
      else {
        for (const key of keys) {
          const id = valuesId(key, table.key);
          touched.set(id, { key, times: (touched.get(id)?.times ?? 0) + times });
        }
      }
    }
  }

  #statementsOf(step: StatementStep): ReturnType<typeof readStatements> {
    const statements =
      this.#read.get(step) ?? readStatements(this.transaction, step, this.settings.functions ?? []);
    this.#read.set(step, statements);
    return statements;
  }

  async #applyStep(step: WritePacketStep): Promise<Partial<WritePacketChange> & { matched: number }> {
    if (step.kind === 'sql') return this.#applyStructured(step);
    if (step.kind !== 'statement') {
      if (!this.restores) throw new Refused('rejected', 'Only a revert can restore rows.');
      return { matched: await restore(this, this.restores) };
    }
    let matched = 0;
    for (const statement of await this.#statementsOf(step)) {
      await requireWithinLimit(this.transaction, statement.counting);
      const { text, values } = statement.bound;
      // A SELECT among writes changes nothing by itself, and nobody would see its rows.
      if (statement.writes.length > 0) matched += (await this.#run(statement, text, values)).matched;
    }
    return { matched };
  }

  async #run(
    { writes, assigned, returning }: Intent & Pick<Parsed, 'returning'>,
    text: string,
    values: unknown[],
  ): Promise<{ matched: number; keys: Row[] }> {
    const { transaction } = this;
    const [own] = writes;
    const table =
      own && returning && transaction.canReturnKeys(own.table, own.action) ? own.table : undefined;
    const ran = await transaction.run(
      { text: table && returning ? returning(table.key) : text, values },
      table,
    );
    if (ran.matched > LIMITS.writeRows) throw tooManyRows(ran.matched);
    for (const write of writes.slice(table ? 1 : 0))
      for (const member of transaction.catalog.familyOf(write.table)) this.blind.add(member);
    if (!table) return ran;

    this.touch(table, ran.keys);
    // RETURNING gives a changed key as it is now. The part that stayed leads to the row as it was.
    const kept = table.key.filter((column) => !assigned.some((each) => each.column === column));
    if (own?.action === 'update' && kept[0] === table.key[0] && kept.length < table.key.length)
      this.touch(table, await transaction.find('before', table, kept, ran.keys), 0);
    return ran;
  }

  /** Also reports each of a few rows as the step found and left it, which is all that a packet without an effect binds. */
  async #applyStructured(step: SqlStep): Promise<Partial<WritePacketChange> & { matched: number }> {
    const { transaction } = this;
    const intent = intentOfStep(transaction, step);
    const table = tableNamed(transaction, step.table);
    const columns = storedColumns(table);
    const givenKey = step.key.map((column) => ({
      column,
      is: '=' as const,
      value: step.values?.[column] ?? null,
    }));
    const where = step.action === 'insert' ? givenKey : (step.where ?? []);
    const select = (conditions: typeof where): Promise<Row[]> =>
      transaction.select(
        table,
        columns,
        forColumnsOf(
          table,
          (bind) =>
            `${whereSql(conditions, bind)} ORDER BY ${step.key.map(quoteName).join(', ')} LIMIT ${PAGE_ROWS + 1}`,
        ),
      );

    const isKeyGiven = givenKey.every(({ value }) => value !== null);
    const before = columns.length > 0 && (step.action !== 'insert' || isKeyGiven) ? await select(where) : [];
    if (step.action === 'insert' && before[0]) {
      const row = { table: step.table, key: pick(before[0], step.key) };
      throw new Refused('rows_changed', `${rowName(row)} already exists.`, [
        { ...row, expected: null, found: before[0] },
      ]);
    }
    if (before.length > PAGE_ROWS) {
      const counting = forColumnsOf(
        table,
        (bind) => `SELECT count(*) FROM ${table.quoted} ${whereSql(where, bind)}`,
      );
      await requireWithinLimit(transaction, transaction.bind(counting));
    }

    const insertClause = step.action === 'insert' ? transaction.insertClause : '';
    const { text, values } = transaction.bind(
      forColumnsOf(table, (bind) => stepSql(step, bind, insertClause)),
    );
    const returning = (key: readonly string[]): string =>
      `${text} ${transaction.returningClause(table, key)}`;
    const { matched, keys } = await this.#run({ ...intent, returning }, text, values);
    if (matched > PAGE_ROWS || columns.length === 0) return { columns, matched };
    if (step.action !== 'insert')
      return { columns, matched, rows: await this.#followed(step, table, before) };
    const added =
      keys.length > 0 ? await transaction.find('after', table, table.key, keys) : await select(where);
    return { columns, matched, rows: added.map((after) => ({ before: null, after })) };
  }

  async #followed(step: SqlStep, table: Table, rows: readonly Row[]): Promise<WritePacketRowChange[]> {
    const { transaction } = this;
    const found: Row[] = [];
    for (const member of transaction.catalog.familyOf(table).filter((each) => storedColumns(each).length > 0))
      found.push(...(await transaction.find('after', member, step.key, rows)));
    const now = new Map(found.map((row) => [valuesId(row, step.key), pick(row, storedColumns(table))]));
    const isUnique = new Set(rows.map((row) => valuesId(row, step.key))).size === rows.length;
    if (rows[0] && (!isUnique || found.length !== (step.action === 'delete' ? 0 : rows.length)))
      throw notUnique(table, step.key, rows[0]);
    return rows
      .map((before) => digestUntouched({ before, after: now.get(valuesId(before, step.key)) ?? null }))
      .map(({ before, after }) => ({ before, after }));
  }
}
