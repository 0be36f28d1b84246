import type { HandoverState } from '#generated/api.ts';
import type { Migrations } from '#server/platform/store/migrate.ts';

export interface HandoverRow {
  id: string;
  opened_seq: number;
  row_version: number;
  state: HandoverState;
  case_id: string;
  sub_case_id: string | null;
  paper_id: string;
  paper_hash: string;
  requested_by: string;
  requested_at: string;
  expires_at: string;
  /** 1 if it ended only because one of its cases did. */
  ended_with_case: number;
}

declare module '#server/platform/store/tables.ts' {
  interface Tables {
    handovers: HandoverRow;
  }
}

export const migrations: Migrations = {
  '0031-handovers': [
    `create table handovers (
      id text primary key, opened_seq bigint not null, row_version integer not null, state text not null,
      case_id text not null references cases (id), sub_case_id text unique references cases (id),
      paper_id text not null, paper_hash text not null, requested_by text not null,
      requested_at text not null, expires_at text not null)`,
    `create index handovers_by_case on handovers (case_id, opened_seq)`,
    `create index handovers_by_expiry on handovers (state, expires_at)`,
  ],
  '0151-handovers-ended-with-case': [
    `alter table handovers add column ended_with_case integer not null default 0`,
    `update handovers set ended_with_case = 1 where state = 'withdrawn' and exists (
      select 1 from cards where cards.case_id = handovers.case_id and cards.kind = 'sub_case'
        and content like '%"' || handovers.id || '"%"The case that asked has ended."%')`,
  ],
};
