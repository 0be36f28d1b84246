import type { Erasure } from '#generated/api.ts';
import type { Migrations } from '#server/platform/store/migrate.ts';

export interface ErasureRow extends Pick<
  Erasure,
  'id' | 'row_version' | 'state' | 'erased_cases' | 'requested_at' | 'ran_at'
> {
  position: number;
  /** ErasureTerms, but for the values. */
  terms: string;
  /** The values, encrypted. Dropped as soon as they have been used. */
  secret: string | null;
  /** ErasureFindings. */
  found: string;
  /** 1 from when something has been erased until the store's files have been rewritten. */
  must_compact: number;
  fault: string | null;
  requested_by: string;
  decided_by: string | null;
}

declare module '#server/platform/store/tables.ts' {
  interface Tables {
    erasures: ErasureRow;
  }
}

export const migrations: Migrations = {
  '0239-erasures': [
    `create table erasures (
      id text primary key, position bigint not null, row_version integer not null, state text not null,
      terms text not null, secret text, found text not null, erased_cases integer not null,
      must_compact integer not null, fault text, requested_by text not null, requested_at text not null,
      decided_by text, ran_at text)`,
    `alter table cases add column erased_by text`,
    `alter table receipts add column case_id text`,
  ],
};
