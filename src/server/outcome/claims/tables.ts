import type { ClaimState, EvidenceSource } from '#generated/api.ts';
import type { Migrations } from '#server/platform/store/migrate.ts';

export interface ClaimRow {
  id: string;
  seq_no: number;
  /** Rises whenever what the verdict rests on changes, so that a check begun before that is thrown away. */
  row_version: number;
  case_id: string;
  claimant_id: string;
  submitted_at: string;
  state: ClaimState;
  superseded_by: string | null;
  /** A Statement. */
  statement: string;
  /** Findings. */
  findings: string;
}

export interface EvidenceRow {
  id: string;
  seq_no: number;
  case_id: string;
  /** Names the check. Its newest result is the one that stands. */
  key: string;
  source: EvidenceSource;
  /** An EvidenceItem. */
  exhibit: string;
}

declare module '#server/platform/store/tables.ts' {
  interface Tables {
    claims: ClaimRow;
    evidence: EvidenceRow;
    /** What each governed write left in each row, to tell a later governed change from a failure. */
    written_rows: {
      row_hash: string;
      write_id: string;
      seq_no: number;
      case_id: string;
      state: string;
      overwritten_by: string | null;
    };
  }
}

export const migrations: Migrations = {
  '0050-claims': [
    `create table claims (
      id text primary key, seq_no bigint not null unique, row_version integer not null,
      case_id text not null references cases (id), claimant_id text not null, submitted_at text not null,
      state text not null, superseded_by text, statement text not null, findings text not null)`,
    `create index claims_by_case on claims (case_id, seq_no)`,
    `create index claims_by_state on claims (state, superseded_by, seq_no)`,
    `create table evidence (
      id text primary key, seq_no bigint not null unique, case_id text not null references cases (id),
      key text not null, source text not null, exhibit text not null)`,
    `create index evidence_by_check on evidence (case_id, key, seq_no)`,
    `create table written_rows (
      write_id text not null, row_hash text not null, seq_no bigint not null, case_id text not null,
      state text not null, overwritten_by text, primary key (write_id, row_hash))`,
    `create index written_rows_by_row on written_rows (row_hash, seq_no)`,
  ],
};
