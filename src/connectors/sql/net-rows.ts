import { LIMITS } from '../../core/limits.ts';
import { digestUntouched } from '../../core/writes/effect.ts';
import { changedColumns } from '../../core/writes/rows.ts';
import { valuesId, type Row, type Table } from './catalog.ts';
import type { NetRow, Transaction } from './driver.ts';
import { notUnique, tooManyBytes } from './refusals.ts';

const FIRST_BATCH_ROWS = 50;
const LARGEST_BATCH_ROWS = 10_000;
const BATCH_BYTES = 4 * 1024 * 1024;

function sizeOf({ before, after }: NetRow): number {
  let size = 0;
  for (const row of [before, after])
    for (const column in row) size += column.length + (row[column]?.length ?? 4);
  return size;
}

export function isChanged(row: NetRow): boolean {
  return row.before && row.after ? changedColumns(row).length > 0 : row.before !== row.after;
}

export function byKey(table: Table, rows: readonly Row[]): Map<string, Row> {
  const found = new Map<string, Row>();
  for (const row of rows) {
    const id = valuesId(row, table.key);
    if (found.has(id)) throw notUnique(table, table.key, row);
    found.set(id, row);
  }
  return found;
}

/** Looks rows up by key, before the write and now, and remembers each. Rows may be of any size, so it feels its way. */
export class NetRows {
  readonly #seen = new Map<Table, Map<string, NetRow>>();
  readonly #changed: NetRow[] = [];
  #bytes = 0;

  constructor(private readonly find: Transaction['find']) {}

  of(table: Table): ReadonlyMap<string, NetRow> {
    return this.#seen.get(table) ?? new Map();
  }

  /** Gives those of the rows that have changed and were not known yet. */
  async look(table: Table, keys: readonly Row[]): Promise<NetRow[]> {
    const seen = this.#seen.get(table) ?? new Map<string, NetRow>();
    this.#seen.set(table, seen);
    const wanted = [...new Map(keys.map((key) => [valuesId(key, table.key), key]))].filter(
      ([id]) => !seen.has(id),
    );
    const known = this.#changed.length;
    for (let done = 0, size = FIRST_BATCH_ROWS; done < wanted.length;) {
      const batch = wanted.slice(done, (done += size));
      const lookUp = async (side: 'before' | 'after'): Promise<Map<string, Row>> =>
        byKey(
          table,
          await this.find(
            side,
            table,
            table.key,
            batch.map(([, key]) => key),
          ),
        );
      const [before, after] = await Promise.all([lookUp('before'), lookUp('after')]);
      let fetched = 1;
      for (const [id] of batch) {
        const whole = { table, before: before.get(id) ?? null, after: after.get(id) ?? null };
        const row = digestUntouched(whole);
        const bytes = sizeOf(whole);
        fetched += bytes;
        seen.set(id, row);
        if (!isChanged(row)) continue;
        this.#changed.push(row);
        this.#bytes += row === whole ? bytes : sizeOf(row);
      }
      if (this.#bytes > LIMITS.writeBytes) throw tooManyBytes();
      size = Math.min(LARGEST_BATCH_ROWS, Math.ceil((BATCH_BYTES * batch.length) / fetched));
    }
    return this.#changed.slice(known);
  }

  changed(): readonly NetRow[] {
    return this.#changed;
  }
}
