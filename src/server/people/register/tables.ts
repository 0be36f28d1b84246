import type { Migrations } from '#server/platform/store/migrate.ts';

export interface EntryRow {
  /** An agent's entry shares the id of its principal. */
  id: string;
  row_version: number;
  kind: 'agent' | 'model';
  state: 'active' | 'overdue' | 'retired';
  name: string;
  purpose: string;
  owner_id: string;
  provider: string;
  data_classes: string;
  connectors: string;
  /** Null for no limit. */
  modules?: string | null;
  case_types?: string | null;
  review_by: string;
  reviewed_at: string;
}

declare module '#server/platform/store/tables.ts' {
  interface Tables {
    register_entries: EntryRow;
  }
}

export const migrations: Migrations = {
  '0061-register': [
    `create table register_entries (
      id text primary key, row_version integer not null, kind text not null,
      state text not null, name text not null, purpose text not null, owner_id text not null references principals (id),
      provider text not null, data_classes text not null, connectors text not null, review_by text not null,
      reviewed_at text not null)`,
    `create index register_by_review on register_entries (state, review_by)`,
  ],
  '0210-register-limits': [
    `alter table register_entries add column modules text`,
    `alter table register_entries add column case_types text`,
  ],
};
