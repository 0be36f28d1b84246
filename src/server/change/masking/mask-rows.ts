// Puts handles in place of values in all that comes back from a target, and the values back in what goes to it.
import { setImmediate } from 'node:timers/promises';
import type { Receipt } from '#connectors/connector.ts';
import { mapInParts } from '#connectors/map-in-parts.ts';
import { Refused, type Refusal, type RefusalCode } from '#connectors/result.ts';
import { MaskedColumns } from '#connectors/sql/masked-columns.ts';
import { NOT_REPEATABLE, REVERT_REFUSED } from '#connectors/sql/refusals.ts';
import { opened } from '#connectors/sql/run-packet.ts';
import { sha256Hex } from '#core/json/hash.ts';
import type { EffectGap, EffectRow } from '#core/writes/effect.ts';
import { isMasked } from '#core/writes/masked.ts';
import { groupBy, pick, rowName } from '#core/writes/rows.ts';
import { targetOf } from '#core/writes/steps.ts';
import { storeEffect, type StoredEffect } from '#core/writes/stored-effect.ts';
import type { WritePacketRow, WritePacketRowChange, WritePacketStep } from '#generated/api.ts';
import type { MaskedValue } from './tables.ts';
import { newSalt, Vault, type Hide } from './vault.ts';

type Row = WritePacketRow;

export const mapCells = (row: Row, map: (value: string, column: string) => string): Row =>
  Object.fromEntries(
    Object.entries(row).map(([column, value]) => [column, value === null ? null : map(value, column)]),
  );

const mapSides = <Sides extends WritePacketRowChange>(row: Sides, map: (row: Row) => Row): Sides => ({
  ...row,
  before: row.before && map(row.before),
  after: row.after && map(row.after),
});

const mapEffectRow = (row: EffectRow, map: (row: Row) => Row): EffectRow => ({
  ...mapSides(row, map),
  key: map(row.key),
});

/** Rows come in the order of their true keys. Where a key is masked, they are put in the order of its handles. */
function byHandles<Item>(items: Item[], keyOf: (item: Item) => Row): Item[] {
  if (handlesInRows(items.map(keyOf)).length === 0) return items;
  const keyed = items.map((item) => ({ item, text: JSON.stringify(keyOf(item)) }));
  return keyed.sort((a, b) => Number(a.text > b.text) - Number(a.text < b.text)).map(({ item }) => item);
}

/** These name a constraint or a column, and never quote a value. */
const HARMLESS = new RegExp(
  [
    '^(UNIQUE|NOT NULL|CHECK|FOREIGN KEY) constraint failed.*',
    '^(no such (column|function)|ambiguous column name|permission denied).*',
    '^(duplicate key value|null value in column|new row|insert or update on table|update or delete on table) .*violates .*',
    '^(column|operator|function) .*(does not exist|is ambiguous).*',
    `^${NOT_REPEATABLE}`,
  ].join('|'),
);
const OF_FIXED_WORDS: readonly RefusalCode[] = [
  'unsupported',
  'not_granted',
  'out_of_scope',
  'unreachable',
  'timed_out',
  'too_large',
  'lease_ended',
  'rows_changed',
];
const MOST_NAMED = 5;

export class RowMasker {
  constructor(
    private readonly columns: MaskedColumns,
    private readonly hide: Hide,
  ) {}

  /** Masks the key and both sides of one row alike. */
  forRowOf(table: string): (row: Row) => Row {
    let salt: string | undefined;
    return (row) =>
      mapCells(row, (value, column) => {
        // Text that only looks like a handle is masked too, so that every handle in a stored row is a true one.
        const dataClass = this.columns.classOf(table, column) ?? (isMasked(value) ? 'copy' : undefined);
        if (dataClass !== 'copy') return dataClass ? this.hide(dataClass, value) : value;
        salt ??= newSalt();
        return this.hide(dataClass, value, sha256Hex(salt + column).slice(0, 32));
      });
  }

  /** A database's own message, which a trigger or a cast may have filled with values. */
  words(message: string): string {
    return (
      HARMLESS.exec(message)?.[0] ??
      `The database's words may quote a masked value, so they are masked too: ${this.hide('copy', message, newSalt())}`
    );
  }

  async receipt({ changes, effect }: Receipt, steps: readonly WritePacketStep[]): Promise<Receipt> {
    const rows = await mapInParts(effect?.rows ?? [], (row) => mapEffectRow(row, this.forRowOf(row.table)));
    return {
      changes: changes.map((change, index) => {
        const [table = ''] = steps.slice(index, index + 1).flatMap(targetOf);
        const own = change.rows.map((row) => mapSides(row, this.forRowOf(table)));
        const key = steps.slice(index, index + 1).flatMap((step) => (step.kind === 'sql' ? step.key : []));
        return { ...change, rows: byHandles(own, (row) => pick(row.before ?? row.after ?? {}, key)) };
      }),
      effect: effect && {
        ...effect,
        rows: [...groupBy(rows, ({ table }) => table).values()].flatMap((ofTable) =>
          byHandles(ofTable, ({ key }) => key),
        ),
      },
    };
  }

  gap(gap: EffectGap): EffectGap {
    return gap.why.startsWith(REVERT_REFUSED)
      ? { ...gap, why: REVERT_REFUSED + this.words(gap.why.slice(REVERT_REFUSED.length)) }
      : gap;
  }

  refusal(refusal: Refusal): Refusal {
    const drift = (refusal.drift ?? []).map(({ table, key, expected, found }) => {
      const mask = this.forRowOf(table);
      return { table, key: mask(key), expected: expected && mask(expected), found: found && mask(found) };
    });
    if (drift.length === 0)
      return OF_FIXED_WORDS.includes(refusal.code)
        ? refusal
        : { ...refusal, reason: this.words(refusal.reason) };
    const ordered = byHandles(drift, ({ key }) => key);
    return {
      ...refusal,
      drift: ordered,
      reason: `These rows are not as expected: ${ordered.slice(0, MOST_NAMED).map(rowName).join(', ')}.`,
    };
  }
}

const sidesOf = ({ key, before, after }: EffectRow): Row[] => [key, before ?? {}, after ?? {}];

export const handlesInRows = (rows: readonly Row[]): string[] =>
  rows.flatMap((row) => Object.values(row).filter((value): value is string => isMasked(value)));

export const withValues = (row: Row, values: ReadonlyMap<string, MaskedValue>): Row =>
  mapCells(row, (value) => values.get(value)?.value ?? value);

export async function unmaskEffect(stored: StoredEffect, vault: Vault): Promise<StoredEffect> {
  const effect = opened(stored);
  const handles = (await mapInParts(effect.rows, (row) => handlesInRows(sidesOf(row)))).flat();
  const values = await vault.open(handles);
  // Or a revert would write the handle itself.
  if (!handles.every((handle) => values.has(handle)))
    throw new Refused('not_granted', 'A masked value is not the one that the packet names.');
  const rows = await mapInParts(effect.rows, (row) => mapEffectRow(row, (side) => withValues(side, values)));
  return storeEffect({ ...effect, rows }, setImmediate);
}
