import type {
  Write,
  WritePacket,
  WritePacketChange,
  WritePacketEffect,
  WritePacketEffectGap,
  WritePacketEffectRow,
  WritePacketEffectTable,
  WritePacketRow,
  WritePacketStep,
} from '#generated/api.ts';
import { sha256Hex } from '../json/hash.ts';
import { changedColumns, groupBy, pick, rowId } from './rows.ts';
import { writtenColumns } from './steps.ts';

export type EffectRow = WritePacketEffectRow;
export type EffectTable = WritePacketEffectTable;
export type EffectGap = WritePacketEffectGap;

/** All that a write changes, with every row at hand. A packet holds it as a `WritePacketEffect`. */
export type Effect = Omit<WritePacketEffect, 'pages'>;

/** In the order in which rows are shown: what the write itself does, then what follows from it. */
export const CAUSES = ['step', 'cascade', 'trigger'];

/** Rows beyond what fits in a packet are stored, fetched and hashed this many at a time. */
export const PAGE_ROWS = 500;

export const LARGE_VALUE_CHARACTERS = 16_384;

export function digestOf(value: string): string {
  const isBytes = value.startsWith('\\x');
  const size = isBytes ? (value.length - 2) / 2 : new TextEncoder().encode(value).length;
  return `sha256:${sha256Hex(value)} (${size} bytes)`;
}

/** A large value that an update leaves alone is bound by its hash, and need not be stored or shown. */
export function digestUntouched<Row extends Pick<EffectRow, 'before' | 'after' | 'digested'>>(row: Row): Row {
  const { before, after } = row;
  if (!before || !after) return row;
  const digested = Object.keys(before).filter(
    (column) => (before[column]?.length ?? 0) > LARGE_VALUE_CHARACTERS && before[column] === after[column],
  );
  if (digested.length === 0) return row;
  const digests = Object.fromEntries(digested.map((column) => [column, digestOf(before[column] ?? '')]));
  return { ...row, before: { ...before, ...digests }, after: { ...after, ...digests }, digested };
}

export function actionOf(before: WritePacketRow | null, after: WritePacketRow | null): EffectRow['action'] {
  if (!before) return 'insert';
  return after ? 'update' : 'delete';
}

/** The columns that an update changes or an insert fills. */
export function columnsWritten(row: Pick<EffectRow, 'before' | 'after'>): string[] {
  const { before, after } = row;
  return after && !before ? Object.keys(after).filter((name) => after[name] !== null) : changedColumns(row);
}

/** Those of the written columns whose value is known before the write runs. */
export function boundColumns(row: EffectRow): string[] {
  return columnsWritten(row).filter((column) => !row.set_when_run?.includes(column));
}

/** Whether the key that was shown is the one that the row will have. */
export function hasKnownKey({ before, key, set_when_run = [] }: EffectRow): boolean {
  const columns = Object.keys(key);
  return before !== null || (columns.length > 0 && !columns.some((column) => set_when_run.includes(column)));
}

/** For a write that landed while it was interrupted: the keys that it gave its new rows were never reported. */
export function withoutUnknownKeys(effect: Effect): Effect {
  const lost = groupBy(
    effect.rows.filter((row) => !hasKnownKey(row)),
    ({ table }) => table,
  );
  const why = 'The write was interrupted, so the keys of these new rows are not known.';
  const gaps = [...lost].map(([table, { length }]) => ({ table, rows: length, why }));
  const rows = effect.rows.filter(hasKnownKey);
  const tables = effect.tables
    .map((entry) => ({
      ...entry,
      ...tally(
        rows.filter(({ table }) => table === entry.table),
        entry.columns,
      ),
    }))
    .filter(({ counts }) => counts.length > 0);
  return {
    ...effect,
    tables,
    rows,
    unseen: [...effect.unseen, ...gaps],
    revert_leaves: [...effect.revert_leaves, ...gaps],
  };
}

/** What the rows of one table add up to. */
export function tally(
  rows: readonly EffectRow[],
  columns: readonly string[],
): Pick<EffectTable, 'changed' | 'counts'> {
  const counts = new Map<string, EffectTable['counts'][number]>();
  const changed = new Set<string>();
  for (const row of rows) {
    const { action, cause } = row;
    const count = counts.get(action + cause) ?? { action, cause, rows: 0 };
    count.rows += 1;
    counts.set(action + cause, count);
    for (const column of columnsWritten(row)) changed.add(column);
  }
  return { changed: columns.filter((column) => changed.has(column)), counts: [...counts.values()] };
}

/** The rows that are listed, and as many of the unseen ones as were counted. */
export function rowCountOf({ tables, unseen }: Pick<Effect, 'tables' | 'unseen'>): number {
  return [...tables.flatMap(({ counts }) => counts), ...unseen].reduce(
    (sum, { rows }) => sum + (rows ?? 0),
    0,
  );
}

/** The effect of structured steps when only their own rows are known: those of cascades and triggers are unseen. */
export function effectOfSteps(
  steps: readonly WritePacketStep[],
  changes: readonly WritePacketChange[],
): Effect {
  const net = new Map<string, Pick<EffectRow, 'table' | 'key' | 'before' | 'after'> & { set: string[] }>();
  const layouts = new Map<string, Pick<EffectTable, 'table' | 'key' | 'columns'>>();
  const unseen: EffectGap[] = [];
  for (const [index, step] of steps.entries()) {
    const change = changes[index];
    if (step.kind !== 'sql' || !change) continue;
    const { table } = step;
    if (change.rows.length > 0) layouts.set(table, { table, key: step.key, columns: change.columns });
    if (change.indirect > 0)
      unseen.push({ table, rows: change.indirect, why: `Cascades or triggers of ${table} change them.` });
    for (const { before, after } of change.rows) {
      const row = { table, key: pick(before ?? after ?? {}, step.key) };
      const first = net.get(rowId(row)) ?? { ...row, before, set: [] };
      net.set(rowId(row), { ...first, after, set: [...first.set, ...writtenColumns(step)] });
    }
  }
  const rows = [...net.values()]
    .filter(({ before, after }) => before ?? after)
    .map(({ set, ...row }): EffectRow => {
      const filled = columnsWritten(row).filter((column) => !set.includes(column));
      const action = actionOf(row.before, row.after);
      return digestUntouched({
        ...row,
        action,
        cause: 'step',
        ...(filled.length > 0 && { set_when_run: filled }),
      });
    });
  const tables = [...layouts.values()].map((layout) => ({
    ...layout,
    ...tally(
      rows.filter(({ table }) => table === layout.table),
      layout.columns,
    ),
  }));
  return { tables: tables.filter(({ counts }) => counts.length > 0), rows, unseen, revert_leaves: unseen };
}

/** A packet's effect. One that holds none has it derived from its steps. */
export function effectOf(packet: Pick<WritePacket, 'effect' | 'steps' | 'changes'>): WritePacketEffect {
  return packet.effect ?? { ...effectOfSteps(packet.steps, packet.changes), pages: [] };
}

/** What a write that has landed really changed. One that reported no effect has only its steps' rows. */
export function resultOf({
  effect,
  packet,
  changes,
}: Pick<Write, 'effect' | 'packet' | 'changes'>): WritePacketEffect {
  return effect ?? effectOf({ steps: packet.steps, changes });
}
