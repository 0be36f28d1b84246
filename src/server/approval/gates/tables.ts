import type { GateChoice, GateKind, GateRole, GateState, Risk } from '#generated/api.ts';
import type { Migrations } from '#server/platform/store/migrate.ts';

export interface GateRow {
  id: string;
  opened_seq: number;
  row_version: number;
  case_id: string;
  kind: GateKind;
  key: string | null;
  role: GateRole;
  state: GateState;
  title: string;
  risk: Risk | null;
  risk_source: string | null;
  artefact_hash: string;
  approvals_required: number;
  requested_by: string;
  opened_at: string;
  expires_at: string;
  settled_at: string | null;
  supersedes: string | null;
  superseded_by: string | null;
  end_reason: string | null;
  needs_passkey: number;
  /** Team ids with commas, in turn. */
  teams: string | null;
  /** The record of the oldest question that its requester has not answered. */
  asked_seq: number | null;
}

declare module '#server/platform/store/tables.ts' {
  interface Tables {
    gates: GateRow;
    gates_to_index: { gate_id: string; opened_seq: number };
    gate_packets: { gate_id: string; packet: string };
    gate_decisions: {
      gate_id: string;
      principal_id: string;
      seq_no: number;
      decision: GateChoice;
      reason: string | null;
      /** A PasskeyAssertion. */
      assertion: string | null;
      team_id: string | null;
      stands_in_for: string | null;
      at: string;
    };
    /** The text of a comment is in its card. */
    gate_comments: { gate_id: string; seq_no: number };
  }
}

export const migrations: Migrations = {
  '0012-gates': [
    `create table gates (
      id text primary key, opened_seq bigint not null unique, row_version integer not null,
      case_id text not null references cases (id), kind text not null, key text, role text not null,
      state text not null, title text not null, risk text, artefact_hash text not null,
      approvals_required integer not null, requested_by text not null, opened_at text not null,
      expires_at text not null, settled_at text, supersedes text, superseded_by text)`,
    `create index gates_by_case on gates (case_id, opened_seq)`,
    `create index gates_by_case_and_state on gates (case_id, state, opened_seq)`,
    `create index gates_by_state on gates (state, opened_seq)`,
    `create index gates_by_expiry on gates (state, expires_at)`,
    `create table gate_packets (gate_id text primary key references gates (id), packet text not null)`,
    `create table gate_decisions (
      gate_id text not null references gates (id), principal_id text not null, seq_no bigint not null,
      decision text not null, reason text, at text not null, primary key (gate_id, principal_id))`,
  ],
  '0120-gate-end-reason': [
    `alter table gates add column end_reason text`,
    // Until now only the card kept the cause, and these were the only two.
    ...['Its case ended first.', 'Its shape was revoked.'].map(
      (reason) => `update gates set end_reason = '${reason}' where state = 'expired' and exists (
        select 1 from cards where cards.case_id = gates.case_id and cards.kind = 'decision'
          and content like '%"gate_id":"' || gates.id || '"%"state":"expired","reason":"${reason}"%')`,
    ),
  ],
  '0121-gates-to-index': [
    `create table gates_to_index (opened_seq bigint primary key, gate_id text not null unique)`,
    `insert into gates_to_index (opened_seq, gate_id) select opened_seq, id from gates`,
  ],
  '0190-risk-sources': [
    `alter table gates add column risk_source text`,
    `update gates set risk_source = case kind when 'write' then 'policy' else 'asker' end where risk is not null`,
    `alter table inbox_items add column risk_source text`,
    `update inbox_items set risk_source = (select risk_source from gates where gates.id = inbox_items.id)
      where kind = 'gate'`,
  ],
  '0213-signed-decisions': [
    `alter table gates add column needs_passkey integer not null default 0`,
    `alter table gate_decisions add column assertion text`,
  ],
  '0234-teams-and-comments': [
    `alter table gates add column teams text`,
    `alter table gates add column asked_seq bigint`,
    `alter table gate_decisions add column team_id text`,
    `alter table gate_decisions add column stands_in_for text`,
    `create table gate_comments (gate_id text not null, seq_no bigint not null, primary key (gate_id, seq_no))`,
  ],
};
