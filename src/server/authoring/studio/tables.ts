import type { ArtefactKind, StudioRun, VersionEvent, VersionStage } from '#generated/api.ts';
import type { Migrations } from '#server/platform/store/migrate.ts';

export interface ArtefactRow {
  id: string;
  /** `kind/key`. */
  address: string;
  kind: ArtefactKind;
  key: string;
  title: string;
  /** The address of what an eval set evaluates. */
  subject: string | null;
  row_version: number;
  published_version: number | null;
  draft_version: number | null;
  updated_at: string;
}

export interface VersionRow {
  artefact_id: string;
  version: number;
  stage: VersionStage;
  content: string;
  artefact_hash: string;
  try_id: string | null;
  evaluation_id: string | null;
  /** As JSON, those who did not edit this version but whose text it carries. */
  coauthors: string | null;
}

export interface RunRow extends Pick<
  StudioRun,
  | 'id'
  | 'artefact_id'
  | 'version'
  | 'artefact_hash'
  | 'purpose'
  | 'state'
  | 'error'
  | 'started_at'
  | 'ended_at'
> {
  started_seq: number;
  started_by: string;
  /** What people are told about the plan. */
  summary: string;
  /** A copy of all that it runs, so that no later edit or publication changes it. */
  plan: string;
  /** Goes up each time that a server takes the run. Only the latest taker may write to it. */
  attempt: number;
  leased_until: string;
}

declare module '#server/platform/store/tables.ts' {
  interface Tables {
    studio_artefacts: ArtefactRow;
    studio_versions: VersionRow;
    studio_history: Omit<VersionEvent, 'by'> & {
      artefact_id: string;
      version: number;
      seq_no: number;
      actor_id: string;
    };
    studio_runs: RunRow;
    studio_run_steps: { run_id: string; position: number; step: string };
    profile_fetches: { artefact_id: string; agent_id: string; version: number; at: string };
  }
}

export const migrations: Migrations = {
  '0070-studio': [
    `create table studio_artefacts (
      id text primary key, address text not null unique, kind text not null, key text not null,
      title text not null, subject text, row_version integer not null, published_version integer,
      draft_version integer, updated_at text not null)`,
    `create index studio_artefacts_by_subject on studio_artefacts (subject)`,
    `create table studio_versions (
      artefact_id text not null references studio_artefacts (id), version integer not null, stage text not null,
      content text not null, artefact_hash text not null, try_id text, evaluation_id text,
      primary key (artefact_id, version))`,
    `create table studio_history (
      artefact_id text not null, version integer not null, seq_no bigint not null, action text not null,
      actor_id text not null, at text not null, reason text, run_id text,
      primary key (artefact_id, version, seq_no))`,
    `create table studio_runs (
      id text primary key, artefact_id text not null references studio_artefacts (id), version integer not null,
      artefact_hash text not null, purpose text not null, state text not null, error text,
      started_seq bigint not null, started_by text not null, started_at text not null, ended_at text,
      summary text not null, plan text not null, attempt integer not null, leased_until text not null)`,
    `create index studio_runs_by_state on studio_runs (state, started_seq)`,
    `create table studio_run_steps (
      run_id text not null references studio_runs (id), position integer not null, step text not null,
      primary key (run_id, position))`,
    `create table profile_fetches (
      artefact_id text not null references studio_artefacts (id), agent_id text not null,
      version integer not null, at text not null, primary key (artefact_id, agent_id))`,
  ],
  '0140-studio-coauthors': [`alter table studio_versions add column coauthors text`],
};
