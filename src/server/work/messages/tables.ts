import type { QuestionState } from '#generated/api.ts';
import type { Migrations } from '#server/platform/store/migrate.ts';

export interface QuestionRow {
  id: string;
  row_version: number;
  case_id: string;
  state: QuestionState;
  payload: string;
  artefact_hash: string;
  asked_by: string;
  asked_at: string;
  expires_at: string;
  answer: string | null;
  answered_by: string | null;
  answered_at: string | null;
}

declare module '#server/platform/store/tables.ts' {
  interface Tables {
    questions: QuestionRow;
  }
}

export const migrations: Migrations = {
  '0013-questions': [
    `create table questions (
      id text primary key, row_version integer not null, case_id text not null references cases (id),
      state text not null, payload text not null, artefact_hash text not null, asked_by text not null,
      asked_at text not null, expires_at text not null, answer text, answered_by text, answered_at text)`,
    `create index questions_by_case on questions (case_id, state)`,
    `create index questions_by_expiry on questions (state, expires_at)`,
  ],
};
