import type { Drift } from '#core/writes/drift.ts';
import { digestOf, type Effect, type EffectRow } from '#core/writes/effect.ts';
import { changedColumns, groupBy, pick, placeAfter } from '#core/writes/rows.ts';
import { Refused } from '../result.ts';
import { valuesId, type Row, type Table } from './catalog.ts';
import type { Intent, Transaction } from './driver.ts';
import { byKey } from './net-rows.ts';
import { refuseDrift } from './refusals.ts';
import { markedColumns, type SqlSettings } from './settings.ts';

/** What restoring needs of the session that it runs in. */
interface Restoring {
  transaction: Transaction;
  settings: SqlSettings;
  intents: Intent[];
  touch(table: Table, keys: readonly Row[], times?: number): void;
}

type Plan = Map<Table, EffectRow[]>;

/** Restoring fires the target's triggers again. Twice is enough to undo what they do to the same rows. */
const MOST_REPAIRS = 2;
const INVERSE = { insert: 'delete', update: 'update', delete: 'insert' } as const;

/** The tables, each after those that it points at. A cycle is cut where it is first met. */
function parentsFirst(tables: readonly Table[]): Table[] {
  const ordered: Table[] = [];
  const met: Set<Table> = new Set();
  const visit = (table: Table): void => {
    if (met.has(table)) return;
    met.add(table);
    for (const link of table.foreignKeys) tables.filter(({ name }) => name === link.table).forEach(visit);
    ordered.push(table);
  };
  // Starting at a table whose links may be null cuts a cycle at a link that may not, so start at the others.
  const isFirm = (table: Table): boolean =>
    table.foreignKeys.some((link) =>
      table.columns.some(({ name, nullable }) => !nullable && link.columns.includes(name)),
    );
  tables.toSorted((a, b) => Number(isFirm(b)) - Number(isFirm(a))).forEach(visit);
  return ordered;
}

/** The rows that a revert takes back. It leaves what the role may not undo, and what triggers log. */
export function planRestore(
  { transaction: { catalog }, settings }: Restoring,
  { rows, tables }: Effect,
): Plan {
  const hasNewRows = (name: string): boolean =>
    tables.some(({ table, counts }) => table === name && counts.some(({ action }) => action === 'insert'));
  const plan: Plan = new Map();
  for (const [name, own] of groupBy(rows, ({ table }) => table)) {
    const table = catalog.get(name);
    if (!table) throw new Refused('rejected', `There is no longer a table named ${name}.`);
    table.key = Object.keys(own[0]?.key ?? {});
    const isLog =
      !catalog.lists(table) &&
      !table.foreignKeys.some((link) => link.table !== name && hasNewRows(link.table));
    const mayUndo = ({ action, cause }: EffectRow): boolean =>
      table.may[INVERSE[action]] &&
      (settings.operations?.includes(INVERSE[action]) ?? true) &&
      !(action === 'insert' && cause === 'trigger' && isLog);
    const undone = table.key.length > 0 && catalog.reaches(table) ? own.filter(mayUndo) : [];
    if (undone.length > 0) plan.set(table, undone);
  }
  return new Map(parentsFirst([...plan.keys()]).map((table) => [table, plan.get(table) ?? []]));
}

/** Each row as it is now, in the columns and the form in which the effect holds it. */
export async function currentRows(
  { transaction }: Pick<Restoring, 'transaction'>,
  table: Table,
  rows: readonly EffectRow[],
  side: 'before' | 'after',
): Promise<(Row | null)[]> {
  const keys = rows.map((row) => (side === 'before' ? row.key : placeAfter(row).key));
  const found = byKey(table, await transaction.find('after', table, table.key, keys));
  return rows.map(({ before, after, digested = [] }, index) => {
    const now = found.get(valuesId(keys[index] ?? {}, table.key));
    if (!now) return null;
    const digests = digested.map((column) => [column, digestOf(now[column] ?? '')] as const);
    return { ...pick(now, Object.keys(before ?? after ?? {})), ...Object.fromEntries(digests) };
  });
}

/** A revert refuses rows that are no longer as the write left them. */
export async function requireUnchanged(session: Restoring, effect: Effect): Promise<void> {
  const drift: Drift[] = [];
  for (const [table, rows] of planRestore(session, effect)) {
    const volatile = markedColumns(session.settings.volatile_columns, table);
    // An update may have moved another row onto the key of one that was deleted.
    const taken = new Set(rows.flatMap(({ after }) => (after ? valuesId(after, table.key) : [])));
    for (const [index, now] of (await currentRows(session, table, rows, 'after')).entries()) {
      const row = rows[index] as EffectRow;
      const { after } = row;
      // A clock moves with any later write, even one that was itself taken back.
      const loose = [
        ...volatile.filter((column) => !changedColumns(row).includes(column)),
        ...(row.before ? (row.set_when_run ?? []) : []),
      ];
      const found = now && after ? { ...now, ...pick(after, loose) } : now;
      const isSame = after
        ? found && changedColumns({ before: found, after }).length === 0
        : !found || taken.has(valuesId(row.key, table.key));
      if (!isSame) drift.push({ ...placeAfter(row), side: 'before', expected: after, found });
    }
  }
  refuseDrift(drift);
}

/** Undoes a plan, and notes each row that it writes. */
class Undoing {
  written = 0;

  constructor(private readonly session: Restoring) {}

  #note(table: Table, action: EffectRow['action'], columns: string[], keys: readonly Row[]): void {
    const assigned = columns.map((column) => ({ table, column, fromClock: false }));
    this.session.intents.push({
      tables: [table],
      writes: [{ table, action }],
      columns,
      assigned,
      mayVary: false,
    });
    this.session.touch(table, keys);
    this.written += keys.length;
  }

  async delete(table: Table, rows: readonly EffectRow[]): Promise<void> {
    const keys = rows.map(({ key }) => key);
    if (keys.length === 0) return;
    await this.session.transaction.deleteRows(table, keys);
    this.#note(table, 'delete', [], keys);
  }

  /** `unset` are links to tables whose rows are not back yet. A repair sets them. */
  async insert(table: Table, rows: readonly EffectRow[], unset: readonly string[]): Promise<void> {
    if (rows.length === 0) return;
    // Restoring a parent may have fired the trigger that makes such a row.
    const now = await currentRows(this.session, table, rows, 'before');
    const missing = rows
      .filter((_row, index) => !now[index])
      .map(({ before }) => ({ ...before, ...pick({}, unset) }));
    if (!missing[0]) return;
    await this.session.transaction.insertRows(table, missing);
    this.#note(table, 'insert', Object.keys(missing[0]), missing);
  }

  async update(table: Table, rows: readonly { key: Row; values: Row }[]): Promise<void> {
    for (const group of groupBy(rows, ({ values }) => Object.keys(values).join('\0')).values()) {
      const columns = Object.keys(group[0]?.values ?? {});
      if (columns.length === 0) continue;
      await this.session.transaction.updateRows(table, columns, group);
      this.#note(
        table,
        'update',
        columns,
        group.map(({ key, values }) => ({ ...key, ...values })),
      );
      this.session.touch(
        table,
        group.map(({ key }) => key),
        0,
      );
    }
  }

  /** Sets again what still differs. Gives whether there was anything. */
  async repair(table: Table, rows: readonly EffectRow[]): Promise<boolean> {
    const volatile = markedColumns(this.session.settings.volatile_columns, table);
    const now = await currentRows(this.session, table, rows, 'before');
    const repairs = rows.flatMap(({ key, before, after, set_when_run = [] }, index) => {
      // A clock that moved with the write moves with its repair too.
      const columns = changedColumns({ before: now[index] ?? null, after: before }).filter(
        (column) =>
          !set_when_run.includes(column) &&
          !(volatile.includes(column) && before?.[column] === after?.[column]),
      );
      return before && columns.length > 0 ? { key, values: pick(before, columns) } : [];
    });
    await this.update(table, repairs);
    return repairs.length > 0;
  }
}

/**
 * Puts the rows of an effect back as they were, in an order that foreign keys and unique indexes accept. Gives
 * the number of rows that it wrote.
 */
export async function restore(session: Restoring, effect: Effect): Promise<number> {
  const plan = planRestore(session, effect);
  if (plan.size === 0) throw new Refused('rejected', 'The connector may not undo any of its rows.');
  await session.transaction.deferChecks();

  const undo = new Undoing(session);
  const tables = [...plan.keys()];
  const having = (table: Table, action: EffectRow['action']): EffectRow[] =>
    plan.get(table)?.filter((row) => row.action === action) ?? [];
  const linksMoved = (table: Table, row: EffectRow): Table['foreignKeys'] =>
    table.foreignKeys.filter(({ columns }) =>
      columns.some((column) => row.before?.[column] !== row.after?.[column]),
    );
  const updateBack = async (table: Table, moveLinks: boolean): Promise<void> => {
    // What a trigger updated, the opposite trigger most often undoes. If not, a repair does.
    const rows = having(table, 'update').filter(
      (row) => linksMoved(table, row).length > 0 === moveLinks && (moveLinks || row.cause !== 'trigger'),
    );
    await undo.update(
      table,
      rows.map((row) => ({ key: placeAfter(row).key, values: pick(row.before ?? {}, changedColumns(row)) })),
    );
  };

  // New rows go first, to free their unique values, unless an updated row still points at them.
  const pointedAt = new Set(
    tables.flatMap((table) =>
      having(table, 'update').flatMap((row) => linksMoved(table, row).map((link) => link.table)),
    ),
  );
  for (const table of tables.toReversed()) {
    if (pointedAt.has(table.name)) for (const link of table.foreignKeys) pointedAt.add(link.table);
    else await undo.delete(table, having(table, 'insert'));
  }
  for (const table of tables) await updateBack(table, false);
  for (const [index, table] of tables.entries()) {
    const toCome = tables.slice(index + 1).filter((later) => having(later, 'delete').length > 0);
    const unset = table.foreignKeys
      .filter((link) => toCome.some(({ name }) => name === link.table))
      .flatMap(({ columns }) => columns);
    await undo.insert(
      table,
      having(table, 'delete'),
      unset.filter((name) => table.columns.some((column) => column.name === name && column.nullable)),
    );
  }
  for (const table of tables) await updateBack(table, true);
  for (const table of tables.toReversed())
    if (pointedAt.has(table.name)) await undo.delete(table, having(table, 'insert'));

  for (let round = 0, isDone = false; round < MOST_REPAIRS && !isDone; round += 1) {
    isDone = true;
    for (const table of tables.toReversed()) {
      const rows = plan.get(table)?.filter(({ before }) => before) ?? [];
      if (table.may.update && (await undo.repair(table, rows))) isDone = false;
    }
  }
  return undo.written;
}
