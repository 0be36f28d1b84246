import type { InboxItem, InboxKind, Risk, Role } from '#generated/api.ts';
import type { Migrations } from '#server/platform/store/migrate.ts';

/** Begins the `urgency` of an urgent item. The others begin with a year, which sorts later in any collation. */
export const URGENT = '0';

export interface InboxRow {
  id: string;
  kind: InboxKind;
  state: InboxItem['state'];
  role: Role;
  /** Narrows the item from all who hold the role to one person. */
  assignee_id: string | null;
  title: string;
  risk: Risk | null;
  risk_source: string | null;
  case_id: string | null;
  requested_by: string;
  created_at: string;
  deadline: string | null;
  /** Sorts the most urgent first. */
  urgency: string;
  row_version: number;
  artefact_hash: string;
  /** For a notice: the id of what it concerns, and its InboxNotice as JSON. */
  about: string | null;
  notice: string | null;
  /** A StoredTurn, if it was sent to teams. Then only its `inbox_readers` see it, until it is settled. */
  turn: string | null;
  /** When it is next chased, or goes to the fallback. */
  escalate_at: string | null;
}

declare module '#server/platform/store/tables.ts' {
  interface Tables {
    inbox_items: InboxRow;
    inbox_readers: { item_id: string; principal_id: string };
    inbox_exclusions: { item_id: string; principal_id: string };
  }
}

export const migrations: Migrations = {
  '0011-inbox': [
    `create table inbox_items (
      id text primary key, kind text not null, state text not null, role text not null, assignee_id text,
      title text not null, risk text, case_id text, requested_by text not null, created_at text not null,
      deadline text, urgency text not null, row_version integer not null, artefact_hash text not null)`,
    `create index inbox_by_urgency on inbox_items (role, state, urgency)`,
    `create index inbox_by_case on inbox_items (case_id, state)`,
    `create table inbox_exclusions (item_id text not null, principal_id text not null, primary key (item_id, principal_id))`,
  ],
  '0150-inbox-notices': [
    `alter table inbox_items add column about text`,
    `alter table inbox_items add column notice text`,
    `create index inbox_by_subject on inbox_items (about)`,
    `create index inbox_by_assignee on inbox_items (assignee_id, state)`,
    `update inbox_items set urgency = '0' || urgency where state = 'waiting' and case_id in (
      select id from cases where priority = 'urgent' or (priority = 'high' and inbox_items.kind = 'request'))`,
  ],
  '0233-turns': [
    `alter table inbox_items add column turn text`,
    `alter table inbox_items add column escalate_at text`,
    `create index inbox_by_escalation on inbox_items (escalate_at) where state = 'waiting' and escalate_at is not null`,
    `create table inbox_readers (item_id text not null, principal_id text not null, primary key (item_id, principal_id))`,
  ],
  '0244-inbox-of-a-person': [
    `delete from inbox_readers where not exists (select 1 from inbox_items where id = item_id and state = 'waiting')`,
    `create index inbox_readers_by_person on inbox_readers (principal_id, item_id)`,
    `create index inbox_without_team on inbox_items (role, state, assignee_id) where turn is null`,
  ],
};
