import type { Acceptance, Attachment, PaperFormat, RequestEntryKind } from '#generated/api.ts';
import type { Migrations } from '#server/platform/store/migrate.ts';

export interface RequestRow {
  id: string;
  case_id: string;
  opened_seq: number;
  customer_id: string;
  /** The hash of the sender, the draft's key and the content. */
  origin: string;
  /** As the customer wrote it. The case has it with handles. */
  title: string;
  sent_at: string;
  updated_at: string;
  stage_since: string;
  /** Since when a message from the customer has been neither read nor replied to. */
  unread_since: string | null;
}

/** The paper that a file became and, but for the oldest, the file as it was sent. Each id is a content's hash. */
export type StoredAttachment = Attachment & { original?: Attachment };

/** All that a customer is ever shown of the conversation. It is never derived from the case's cards. */
interface EntryRow {
  request_id: string;
  position: number;
  kind: RequestEntryKind;
  /** Null for the team. */
  by_name: string | null;
  at: string;
  text: string;
  masked_text: string;
  attachments: string;
  question_id: string | null;
  options: string;
  /** The hash of the sender, the draft's key and the content, if the draft had a key. */
  origin: string | null;
}

interface AcceptanceRow {
  request_id: string;
  state: Acceptance['state'];
  row_version: number;
  artefact_hash: string;
  summary: string;
  asked_at: string;
  decision: string | null;
}

interface UploadRow {
  id: string;
  principal_id: string;
  name: string;
  format: PaperFormat;
  media_type: string;
  /** Null for one from version 0.1, which is always in one piece. */
  hash: string | null;
  content: Buffer;
  parts: number;
  at: string;
}

declare module '#server/platform/store/tables.ts' {
  interface Tables {
    requests: RequestRow;
    request_entries: EntryRow;
    request_uploads: UploadRow;
    acceptances: AcceptanceRow;
  }
}

const statements = (binary: string): string[] => [
  `create table requests (
    id text primary key, case_id text not null unique references cases (id), opened_seq bigint not null,
    customer_id text not null references customers (id), origin text not null unique, title text not null,
    sent_at text not null, updated_at text not null, stage_since text not null)`,
  `create index requests_by_customer on requests (customer_id, opened_seq)`,
  `create table request_entries (
    request_id text not null references requests (id), position integer not null, kind text not null,
    by_name text, at text not null, text text not null, masked_text text not null, attachments text not null,
    question_id text unique, options text not null, primary key (request_id, position))`,
  `create table request_uploads (
    id text primary key, principal_id text not null, name text not null, format text not null,
    media_type text not null, at text not null, content ${binary} not null)`,
  `create index request_uploads_by_principal on request_uploads (principal_id, at)`,
  `create index request_uploads_by_age on request_uploads (at)`,
  `create table acceptances (
    request_id text primary key references requests (id), state text not null, row_version integer not null,
    artefact_hash text not null, summary text not null, asked_at text not null, decision text)`,
];

export const migrations: Migrations = {
  '0090-requests': { sqlite: statements('blob'), postgres: statements('bytea') },
  '0160-request-messages': [
    `alter table request_entries add column origin text`,
    `alter table requests add column unread_since text`,
    `update requests set unread_since = (
      select created_at from inbox_items
      where inbox_items.id = requests.id and state = 'waiting' and title like 'New message:%')`,
    `update inbox_items set state = 'waiting' where kind = 'request' and case_id in (
      select id from cases where owner_id is null and state in ('open', 'paused'))`,
    `update acceptances set state = 'withdrawn', row_version = row_version + 1
      where state = 'accepted' and request_id in (
        select requests.id from requests join cases on cases.id = requests.case_id where cases.state <> 'closed')`,
  ],
  '0181-uploads-in-parts': [
    `alter table request_uploads add column hash text`,
    `alter table request_uploads add column parts integer not null default 0`,
    `create index request_uploads_by_hash on request_uploads (hash)`,
  ],
};
