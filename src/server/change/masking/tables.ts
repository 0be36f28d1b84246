import type { MaskClass } from '#generated/api.ts';
import type { Migrations } from '#server/platform/store/migrate.ts';

/** A class of masked column, or `copy` for text that only may hold such a value, which no statement can use. */
export type ValueClass = MaskClass | 'copy';

export interface MaskedValue {
  handle: string;
  connector_id: string;
  data_class: ValueClass;
  salt: string;
  value: string;
}

declare module '#server/platform/store/tables.ts' {
  interface Tables {
    masked_values: MaskedValue;
  }
}

export const migrations: Migrations = {
  '0204-masked-values': [
    `create table masked_values (
      handle text primary key, connector_id text not null, data_class text not null, salt text not null,
      value text not null)`,
  ],
};
