import type { Migrations } from '#server/platform/store/migrate.ts';

export interface ConnectorRow {
  id: string;
  row_version: number;
  /** StoredSettings. */
  settings: string;
  probe: string | null;
  /** When a column was last masked, or given another class. Null while none ever was. */
  masked_since: string | null;
}

declare module '#server/platform/store/tables.ts' {
  interface Tables {
    connectors: ConnectorRow;
  }
}

export const migrations: Migrations = {
  '0040-connectors': [
    `create table connectors (id text primary key, row_version integer not null, settings text not null, probe text)`,
  ],
  '0202-masked-since': [`alter table connectors add column masked_since text`],
};
