import type { Migrations } from '#server/platform/store/migrate.ts';

export interface ExceptionRow {
  id: string;
  requested_seq: number;
  row_version: number;
  state: 'pending' | 'active' | 'rejected' | 'revoked' | 'expired';
  /** As `policy/rule`. */
  rule: string;
  scope: 'module' | 'connector' | 'agent' | 'case';
  target: string;
  expires_at: string;
  /** All that the approver reads, as JSON. */
  terms: string;
  requested_by: string;
  requested_at: string;
  /** Who has approved it and when, as JSON. Null before the first. */
  approvals: string | null;
  decided_by: string | null;
  decided_at: string | null;
  revoked_by: string | null;
  /** Why it was rejected or revoked. */
  outcome_reason: string | null;
}

declare module '#server/platform/store/tables.ts' {
  interface Tables {
    exceptions: ExceptionRow;
  }
}

export const migrations: Migrations = {
  '0062-exceptions': [
    `create table exceptions (
      id text primary key, requested_seq bigint not null unique, row_version integer not null, state text not null,
      rule text not null, scope text not null, target text not null, expires_at text not null, terms text not null,
      requested_by text not null, requested_at text not null, decided_by text, decided_at text, revoked_by text,
      outcome_reason text)`,
    `create index exceptions_by_expiry on exceptions (state, expires_at)`,
  ],
  '0142-exception-approvals': [
    `alter table exceptions add column approvals text`,
    `update exceptions set approvals = '[{"by":"' || decided_by || '","at":"' || decided_at || '"}]'
      where decided_by is not null and state != 'rejected'`,
  ],
};
