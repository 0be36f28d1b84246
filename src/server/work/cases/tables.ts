import type { CardContent, CaseState, Module, Priority } from '#generated/api.ts';
import type { Migrations } from '#server/platform/store/migrate.ts';

export interface CaseRow {
  id: string;
  opened_seq: number;
  row_version: number;
  module: Module;
  case_type: string;
  manifest_hash: string;
  stage: string;
  /** The case that handed this one its work. */
  parent_id: string | null;
  title: string;
  description: string;
  state: CaseState;
  priority: Priority;
  customer_id: string | null;
  owner_id: string | null;
  agent_id: string | null;
  team_id: string | null;
  /** The erasure that took its contents. */
  erased_by: string | null;
  opened_by: string;
  /** The agent that opened it, until an engineer takes it off. */
  opening_agent_id: string | null;
  opened_at: string;
}

export interface CardRow {
  seq_no: number;
  case_id: string;
  kind: CardContent['kind'];
  at: string;
  author_id: string;
  content: string;
}

declare module '#server/platform/store/tables.ts' {
  interface Tables {
    cases: CaseRow;
    cards: CardRow;
  }
}

export const migrations: Migrations = {
  '0010-cases': [
    `create table cases (
      id text primary key, opened_seq bigint not null unique, row_version integer not null, module text not null,
      case_type text not null, title text not null, description text not null, state text not null,
      priority text not null, customer_id text references customers (id), owner_id text, agent_id text,
      opened_by text not null, opened_at text not null, manifest_hash text not null, stage text not null,
      parent_id text references cases (id))`,
    ...['state', 'module', 'customer_id', 'owner_id', 'agent_id'].map(
      (column) => `create index cases_by_${column} on cases (${column}, opened_seq)`,
    ),
    `create table cards (
      seq_no bigint primary key, case_id text not null references cases (id), kind text not null,
      at text not null, author_id text not null, content text not null)`,
    `create index cards_by_case on cards (case_id, seq_no)`,
    `create index cards_by_kind on cards (case_id, kind, seq_no)`,
  ],
  '0200-opening-agents': [
    `alter table cases add column opening_agent_id text`,
    `create index cases_by_opening_agent on cases (opening_agent_id)`,
    `update cases set opening_agent_id = opened_by
      where opened_by in (select id from principals where kind = 'agent') and not exists (
        select 1 from cards where cards.case_id = cases.id and cards.kind = 'case'
        and content like '%"action":"assign"%"agent":%')`,
  ],
  '0235-case-teams': [
    `alter table cases add column team_id text`,
    `create index cases_by_team on cases (team_id, opened_seq)`,
  ],
  '0243-cases-by-state': ['module', 'customer_id', 'owner_id', 'agent_id', 'team_id'].map(
    (column) => `create index cases_by_${column}_and_state on cases (${column}, state, opened_seq)`,
  ),
};
