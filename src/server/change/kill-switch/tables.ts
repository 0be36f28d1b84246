import type { Migrations } from '#server/platform/store/migrate.ts';

export interface StopRow {
  id: string;
  engaged_seq: number;
  row_version: number;
  state: 'engaged' | 'released';
  scope: 'all' | 'module' | 'connector' | 'agent';
  target: string | null;
  target_name: string | null;
  reason: string;
  engaged_by: string;
  engaged_at: string;
  released_by: string | null;
  released_at: string | null;
  release_reason: string | null;
}

declare module '#server/platform/store/tables.ts' {
  interface Tables {
    stops: StopRow;
  }
}

export const migrations: Migrations = {
  '0060-stops': [
    `create table stops (
      id text primary key, engaged_seq bigint not null unique, row_version integer not null, state text not null,
      scope text not null, target text, target_name text, reason text not null, engaged_by text not null,
      engaged_at text not null, released_by text, released_at text, release_reason text)`,
    `create index stops_by_state on stops (state, engaged_seq)`,
  ],
};
