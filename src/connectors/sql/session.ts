import { pick, rowId, rowName, whereKey, type TouchedRow } from '../../core/writes/rows.ts';
import { quoteName, stepSql, whereSql } from '../../core/writes/sql.ts';
import { countRows, MAX_ROWS, writtenColumns, type SqlStep } from '../../core/writes/steps.ts';
import type {
  WritePacketChange,
  WritePacketCondition,
  WritePacketRow,
  WritePacketRowChange,
  WritePacketStep,
} from '../../generated/api.ts';
import type { RowQuery } from '../connector.ts';
import { Refused } from '../result.ts';
import type { Table, Transaction } from './driver.ts';

type RowKey = Pick<TouchedRow, 'table' | 'key'>;

const notUnique = (row: RowKey): Refused =>
  new Refused('rejected', `${rowName(row)} is not exactly one row. A step's key must identify its rows.`);

/** Reads and changes rows inside one transaction, the same way on every database. */
export class Session {
  readonly #tables = new Map<string, Table>();

  constructor(
    readonly transaction: Transaction,
    private readonly allowedTables?: readonly string[],
  ) {}

  async read({ table: name, where, columns }: RowQuery): Promise<WritePacketRow[]> {
    const table = await this.#table(name, [...(columns ?? []), ...where.map(({ column }) => column)]);
    const wanted = columns ?? table.columns;
    return this.#select(table, wanted, where, `ORDER BY ${quoteName(wanted[0] ?? '')}`);
  }

  async findRow(row: RowKey): Promise<WritePacketRow | null> {
    const table = await this.#table(row.table, Object.keys(row.key));
    const [found = null, another] = await this.#select(table, table.columns, whereKey(row.key), '');
    if (another) throw notUnique(row);
    return found;
  }

  /** Runs one step, and reports each of its rows as the database held it before and after. */
  async apply(step: WritePacketStep): Promise<WritePacketChange> {
    if (step.kind !== 'sql') throw new Refused('unsupported', 'A SQL connector cannot send a request.');
    const conditions = (step.where ?? []).map(({ column }) => column);
    const table = await this.#table(step.table, [...step.key, ...writtenColumns(step), ...conditions]);
    const before = await this.#lockTargets(table, step);

    const totalBefore = await this.transaction.totalChanges();
    const changed = await table.run((bind) => stepSql(step, bind, table.insertClause));
    const indirect = Math.max(0, (await this.transaction.totalChanges()) - totalBefore - changed);

    const rows =
      step.action === 'insert' ? await this.#inserted(table, step) : await this.#followed(step, before);
    if (changed !== rows.length) {
      throw new Refused(
        'rows_changed',
        `The statement changed ${countRows(changed)} of ${step.table}, not the ${rows.length} that it had read.`,
      );
    }
    return { columns: table.columns, rows, indirect };
  }

  async #table(name: string, columns: readonly string[]): Promise<Table> {
    if (this.allowedTables && !this.allowedTables.includes(name)) {
      throw new Refused('out_of_scope', `This connector may not touch the table ${name}.`);
    }
    const table = this.#tables.get(name) ?? (await this.transaction.table(name));
    if (!table)
      throw new Refused(
        'rejected',
        `There is no table named ${name}. Letter case counts, and the default schema is left out.`,
      );
    this.#tables.set(name, table);
    const unknown = columns.find((column) => !table.columns.includes(column));
    if (unknown)
      throw new Refused(
        'rejected',
        `${name} has no stored column ${unknown}. It has ${table.columns.join(', ')}.`,
      );
    return table;
  }

  async #select(
    table: Table,
    columns: readonly string[],
    where: readonly WritePacketCondition[],
    order: string,
    lock = '',
  ): Promise<WritePacketRow[]> {
    const rows = await table.select(
      columns,
      (bind) => `${whereSql(where, bind)} ${order} LIMIT ${MAX_ROWS + 1} ${lock}`,
    );
    if (rows.length > MAX_ROWS)
      throw new Refused('too_large', `The conditions match more than the limit of ${MAX_ROWS} rows.`);
    return rows;
  }

  async #lockTargets(table: Table, step: SqlStep): Promise<WritePacketRow[]> {
    const order = `ORDER BY ${step.key.map(quoteName).join(', ')}`;
    const where = step.action === 'insert' ? keyOfInsert(step) : (step.where ?? []);
    const rows = await this.#select(table, table.columns, where, order, this.transaction.lockClause);
    if (step.action === 'insert' && rows[0]) {
      const row = { table: step.table, key: pick(rows[0], step.key) };
      throw new Refused('rows_changed', `${rowName(row)} already exists.`, [
        { ...row, expected: null, found: rows[0] },
      ]);
    }
    return rows;
  }

  async #inserted(table: Table, step: SqlStep): Promise<WritePacketRowChange[]> {
    const rows = await this.#select(table, table.columns, keyOfInsert(step), '');
    return rows.map((after) => ({ before: null, after }));
  }

  async #followed(step: SqlStep, rows: readonly WritePacketRow[]): Promise<WritePacketRowChange[]> {
    const followed = new Map<string, WritePacketRowChange>();
    for (const before of rows) {
      const row = { table: step.table, key: pick(before, step.key) };
      const after = await this.findRow(row);
      if (followed.has(rowId(row)) || (after === null) !== (step.action === 'delete')) throw notUnique(row);
      followed.set(rowId(row), { before, after });
    }
    return [...followed.values()];
  }
}

function keyOfInsert({ key, values }: SqlStep): WritePacketCondition[] {
  return key.map((column) => ({ column, is: '=', value: values?.[column] ?? null }));
}
