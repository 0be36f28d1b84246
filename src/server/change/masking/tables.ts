import type { ValueClass } from '#connectors/sql/masked-columns.ts';
import type { Migrations } from '#server/platform/store/migrate.ts';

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
