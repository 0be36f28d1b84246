import type { PaperFormat } from '#generated/api.ts';
import type { Migrations } from '#server/platform/store/migrate.ts';

interface PaperRow {
  id: string;
  case_id: string;
  key: string;
  latest_version: number;
  latest_seq: number;
}

export interface PaperVersionRow {
  seq_no: number;
  paper_id: string;
  version: number;
  contract: string | null;
  title: string;
  format: PaperFormat;
  media_type: string;
  file_name: string;
  bytes: number;
  hash: string;
  handles: number;
  author_id: string;
  stored_at: string;
}

declare module '#server/platform/store/tables.ts' {
  interface Tables {
    papers: PaperRow;
    paper_versions: PaperVersionRow;
    /** Large content is in so many `parts`, and is empty here. */
    paper_contents: { hash: string; content: Buffer; parts: number };
    content_parts: { hash: string; position: number; content: Buffer };
    /** Parts that were stored ahead of a command, which may never have kept them. */
    loose_contents: { hash: string; since: string };
    /** A version that a handover put within reach of another case. */
    paper_shares: { case_id: string; paper_id: string; hash: string };
    paper_tokens: {
      secret_hash: string;
      paper_id: string;
      version: number;
      principal_id: string;
      expires_at: string;
    };
    paper_openings: { seq_no: number; paper_id: string; version: number; principal_id: string; at: string };
  }
}

const statements = (binary: string): string[] => [
  `create table papers (
    id text primary key, case_id text not null references cases (id), key text not null,
    latest_version integer not null, latest_seq bigint not null unique, unique (case_id, key))`,
  `create table paper_contents (hash text primary key, content ${binary} not null)`,
  `create table paper_versions (
    seq_no bigint primary key, paper_id text not null references papers (id), version integer not null,
    contract text, title text not null, format text not null, media_type text not null, file_name text not null,
    bytes integer not null, hash text not null references paper_contents (hash), handles integer not null,
    author_id text not null, stored_at text not null, unique (paper_id, version))`,
  `create index paper_versions_by_contract on paper_versions (contract, seq_no)`,
  `create index paper_versions_by_format on paper_versions (format, seq_no)`,
  `create table paper_shares (
    case_id text not null references cases (id), paper_id text not null references papers (id),
    hash text not null, primary key (case_id, paper_id, hash))`,
  `create table paper_tokens (
    secret_hash text primary key, paper_id text not null references papers (id), version integer not null,
    principal_id text not null, expires_at text not null)`,
  `create index paper_tokens_by_expiry on paper_tokens (expires_at)`,
  `create table paper_openings (
    seq_no bigint primary key, paper_id text not null references papers (id), version integer not null,
    principal_id text not null, at text not null)`,
  `create index paper_openings_by_paper on paper_openings (paper_id, seq_no)`,
];

const inParts = (binary: string): string[] => [
  `alter table paper_contents add column parts integer not null default 0`,
  `create table content_parts (
    hash text not null, position integer not null, content ${binary} not null, primary key (hash, position))`,
  `create table loose_contents (hash text primary key, since text not null)`,
  `create index loose_contents_by_age on loose_contents (since)`,
];

export const migrations: Migrations = {
  '0020-papers': { sqlite: statements('blob'), postgres: statements('bytea') },
  '0180-content-parts': { sqlite: inParts('blob'), postgres: inParts('bytea') },
  '0242-shares-by-paper': [`create index paper_shares_by_paper on paper_shares (paper_id)`],
};
