import type { Migrations } from './migrate.ts';

export const platformMigrations: Migrations = {
  '0001-platform': [
    `create table settings (name text primary key, value text not null)`,
    `create table counters (prefix text primary key, last bigint not null)`,
    `create table ledger (
      seq_no bigint primary key, kind text not null, at text not null, actor_id text not null,
      case_id text, record_hash text not null, line text not null)`,
    `create table outbox (
      seq_no bigint not null, position integer not null, audience text not null, event text not null,
      primary key (seq_no, position))`,
    `create table receipts (
      scope text primary key, request_hash text not null, roles text not null, response text not null,
      at text not null)`,
    `create table customers (id text primary key, name text not null)`,
    `create table principals (
      id text primary key, kind text not null, name text not null, email text unique,
      customer_id text references customers (id), created_at text not null, disabled_at text,
      row_version integer not null)`,
    `create table principal_roles (
      principal_id text not null references principals (id), role text not null,
      primary key (principal_id, role))`,
    `create table credentials (
      id text primary key, secret_hash text not null unique, principal_id text not null references principals (id),
      kind text not null, label text not null, created_at text not null, expires_at text, revoked_at text)`,
    `create index credentials_by_principal on credentials (principal_id)`,
  ],
  '0002-ledger-is-append-only': {
    sqlite: [
      ...['update', 'delete'].map(
        (change) => `create trigger ledger_no_${change} before ${change} on ledger
          begin select raise(abort, 'the ledger is append-only'); end`,
      ),
      // INSERT OR REPLACE deletes without firing a delete trigger.
      `create trigger ledger_no_replace before insert on ledger
        when exists (select 1 from ledger where seq_no = new.seq_no)
        begin select raise(abort, 'the ledger is append-only'); end`,
    ],
    postgres: [
      `create function refuse_ledger_change() returns trigger language plpgsql
        as $$ begin raise exception 'the ledger is append-only'; end $$`,
      `create trigger ledger_no_change before update or delete or truncate on ledger
        for each statement execute function refuse_ledger_change()`,
    ],
  },
  '0003-search': {
    sqlite: [
      `create table search_documents (
        id integer primary key, kind text not null, subject_id text not null, title text not null,
        words text not null, unique (kind, subject_id))`,
      // A prefix with no index of its own is merged whole before the first hit, however small the page.
      `create virtual table search_index using fts5 (
        words, content = search_documents, content_rowid = id, tokenize = ascii, detail = none,
        prefix = '1 2 3 4 5 6 7 8 9 10 11 12')`,
      `create trigger search_added after insert on search_documents
        begin insert into search_index (rowid, words) values (new.id, new.words); end`,
      `create trigger search_removed after delete on search_documents
        begin insert into search_index (search_index, rowid, words) values ('delete', old.id, old.words); end`,
    ],
    postgres: [
      `create table search_documents (
        id bigserial primary key, kind text not null, subject_id text not null, title text not null,
        words text not null, unique (kind, subject_id))`,
      `create index search_index on search_documents using gin (array_to_tsvector(string_to_array(words, ' ')))`,
    ],
  },
  '0240-contents': [
    `create table contents (hash text primary key, case_id text not null, json text not null)`,
    `create index contents_by_case on contents (case_id)`,
  ],
};
