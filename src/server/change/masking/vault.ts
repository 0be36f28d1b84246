import { setImmediate } from 'node:timers/promises';
import { createHmac, randomBytes } from 'node:crypto';
import { maskedHandleOf } from '#core/writes/masked.ts';
import type { Services } from '#server/platform/context.ts';
import { readSetting, writeSetting } from '#server/platform/store/settings.ts';
import type { Database } from '#server/platform/store/tables.ts';
import type { ValueClass } from '#connectors/sql/masked-columns.ts';
import type { MaskedValue } from './tables.ts';

const KEY_SETTING = 'masking_key';
const VALUES_A_STATEMENT = 500;

export const newSalt = (): string => randomBytes(16).toString('hex');

export function ensureMaskingKey({ store }: Services): Promise<void> {
  return store.write(async (db) => {
    if (!(await readSetting(db, KEY_SETTING))) await writeSetting(db, KEY_SETTING, newSalt() + newSalt());
  });
}

/** Only those values that are still the ones which their handles were made from. */
export async function readMaskedValues(db: Database, handles: readonly string[]): Promise<MaskedValue[]> {
  const found: MaskedValue[] = [];
  for (let start = 0; start < handles.length; start += VALUES_A_STATEMENT) {
    const rows = await db
      .selectFrom('masked_values')
      .selectAll()
      .where('handle', 'in', handles.slice(start, start + VALUES_A_STATEMENT))
      .execute();
    // As JSON, since PostgreSQL stores no NUL in text.
    const values = rows.map((row) => ({ ...row, value: JSON.parse(row.value) as string }));
    found.push(...values.filter(({ handle, salt, value }) => maskedHandleOf(salt, value) === handle));
    await setImmediate();
  }
  return found;
}

/** Gives the handle for a value. With a salt of its own, nobody can tell that two values are equal. */
export type Hide = (dataClass: ValueClass, value: string, salt?: string) => string;

/** The values behind one connector's handles. */
export class Vault {
  constructor(
    private readonly services: Services,
    private readonly connectorId: string,
  ) {}

  /** Every handle that `work` makes is stored before its result is given out. */
  async hiding<Result>(work: (hide: Hide) => Result | Promise<Result>): Promise<Result> {
    const { store } = this.services;
    const key = await readSetting(store.db, KEY_SETTING);
    if (!key) throw new Error('The key for masking is missing from the store.');
    const made = new Map<string, MaskedValue>();
    const result = await work((data_class, value, ownSalt) => {
      const salt =
        ownSalt ??
        createHmac('sha256', key)
          .update(JSON.stringify([this.connectorId, data_class, value]))
          .digest('hex')
          .slice(0, 32);
      const handle = maskedHandleOf(salt, value);
      made.set(handle, {
        handle,
        connector_id: this.connectorId,
        data_class,
        salt,
        value: JSON.stringify(value),
      });
      return handle;
    });
    for (const waiting = [...made.values()]; waiting.length > 0;) {
      const some = waiting.splice(-VALUES_A_STATEMENT);
      await store.write((db) =>
        db
          .insertInto('masked_values')
          .values(some)
          .onConflict((clash) => clash.doNothing())
          .execute(),
      );
    }
    return result;
  }

  async open(handles: Iterable<string>): Promise<Map<string, MaskedValue>> {
    const values = await readMaskedValues(this.services.store.db, [...new Set(handles)]);
    return new Map(
      values
        .filter(({ connector_id }) => connector_id === this.connectorId)
        .map((each) => [each.handle, each]),
    );
  }
}
