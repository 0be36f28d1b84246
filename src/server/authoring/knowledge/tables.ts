import type { KnowledgeProposalState } from '#generated/api.ts';
import type { Migrations } from '#server/platform/store/migrate.ts';

export interface EntryRow {
  id: string;
  row_version: number;
  domain: string;
  /** Null while the entry is retired, which frees its title. */
  place: string | null;
  content: string;
  /** Of an experience entry: a case with the same symptom joins it. */
  symptom_hash: string | null;
  author_id: string;
  accepted_by: string;
  updated_at: string;
}

export interface ProposalRow {
  id: string;
  seq_no: number;
  row_version: number;
  state: KnowledgeProposalState;
  entry_id: string | null;
  domain: string;
  title: string;
  packet: string;
  artefact_hash: string;
  /** These three are set when the closing of a case made the proposal. */
  case_id: string | null;
  paper_hash: string | null;
  symptom_hash: string | null;
  proposed_by: string;
  proposed_at: string;
  settled_by: string | null;
  settled_at: string | null;
  settled_reason: string | null;
  superseded_by: string | null;
}

declare module '#server/platform/store/tables.ts' {
  interface Tables {
    knowledge_entries: EntryRow;
    knowledge_proposals: ProposalRow;
  }
}

export const migrations: Migrations = {
  '0085-knowledge': [
    `create table knowledge_entries (
      id text primary key, row_version integer not null, domain text not null, place text unique,
      content text not null, symptom_hash text, author_id text not null, accepted_by text not null,
      updated_at text not null)`,
    `create index knowledge_entries_by_domain on knowledge_entries (domain, place)`,
    `create index knowledge_entries_by_symptom on knowledge_entries (symptom_hash)`,
    `create table knowledge_proposals (
      id text primary key, seq_no bigint not null unique, row_version integer not null, state text not null,
      entry_id text references knowledge_entries (id), domain text not null, title text not null,
      packet text not null, artefact_hash text not null, case_id text references cases (id), paper_hash text,
      symptom_hash text, proposed_by text not null, proposed_at text not null, settled_by text, settled_at text,
      settled_reason text, superseded_by text)`,
    ...['state', 'entry_id', 'case_id'].map(
      (column) => `create index knowledge_proposals_by_${column} on knowledge_proposals (${column}, seq_no)`,
    ),
  ],
  '0141-knowledge-successors': [
    `create index knowledge_proposals_by_successor on knowledge_proposals (superseded_by)`,
  ],
};
