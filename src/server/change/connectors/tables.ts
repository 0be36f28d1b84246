import type { Migrations } from '#server/platform/store/migrate.ts';

export interface ConnectorRow {
  id: string;
  row_version: number;
  settings: string;
  probe: string | null;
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
};
