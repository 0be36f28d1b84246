import { LIMITS } from '#core/service/limits.ts';
import { digestUntouched, LARGE_VALUE_CHARACTERS } from '#core/writes/effect.ts';
import { valuesId, type Row, type Table } from './catalog.ts';
import type { NetRow, Transaction } from './driver.ts';
import { mapInParts } from '../map-in-parts.ts';
import { notUnique, tooManyBytes } from './refusals.ts';

const FIRST_BATCH_ROWS = 50;
const LARGEST_BATCH_ROWS = 2500;
const BATCH_BYTES = 4 * 1024 * 1024;

function sizeOf({ before, after }: NetRow): number {
  let size = 0;
  for (const row of [before, after])
    for (const column in row) size += column.length + (row[column]?.length ?? 4);
  return size;
}

export function isChanged({ before, after }: NetRow): boolean {
  if (!before || !after) return before !== after;
  for (const column in after) if (before[column] !== after[column]) return true;
  return false;
}

/** The two sides arrive as equal copies of most values. Keeping one halves what a large update holds in memory. */
function shareUnchanged({ before, after }: NetRow): void {
  if (!before || !after) return;
  for (const column in after) if (before[column] === after[column]) after[column] = before[column] ?? null;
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
    const unknown = new Map<string, Row>();
    await mapInParts(keys, (key) => {
      const id = valuesId(key, table.key);
      if (!seen.has(id)) unknown.set(id, key);
    });
    const wanted = [...unknown.values()];
    const known = this.#changed.length;
    for (let done = 0, size = FIRST_BATCH_ROWS; done < wanted.length;) {
      const batch = wanted.slice(done, (done += size));
      const lookUp = async (side: 'before' | 'after'): Promise<Map<string, Row>> =>
        byKey(table, await this.find(side, table, table.key, batch));
      const [before, after] = await Promise.all([lookUp('before'), lookUp('after')]);
      let fetched = 1;
      for (const key of batch) {
        const id = valuesId(key, table.key);
        const whole = { table, before: before.get(id) ?? null, after: after.get(id) ?? null };
        const bytes = sizeOf(whole);
        const row = bytes > LARGE_VALUE_CHARACTERS ? digestUntouched(whole) : whole;
        fetched += bytes;
        seen.set(id, row);
        if (!isChanged(row)) continue;
        shareUnchanged(row);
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
