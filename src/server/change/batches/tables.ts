import type { BatchSummary } from '#generated/api.ts';
import type { Migrations } from '#server/platform/store/migrate.ts';

export interface BatchRow extends Omit<BatchSummary, 'decided_by'> {
  position: number;
  decided_by: string | null;
}

declare module '#server/platform/store/tables.ts' {
  interface Tables {
    batches: BatchRow;
  }
}

export const migrations: Migrations = {
  '0044-batches': [
    `create table batches (
      id text primary key, position bigint not null unique, row_version integer not null, state text not null,
      title text not null, shape_id text not null references shapes (id), size integer not null, released integer,
      opened_at text not null, decided_by text, decided_at text, reason text)`,
    `create index batches_by_state on batches (state, position)`,
  ],
};
