import type { Migrations } from '#server/platform/store/migrate.ts';

declare module '#server/platform/store/tables.ts' {
  interface Tables {
    /** One row for every card, under its `seq_no`. Apart from the records, so that cards never bury those. */
    search_cards: { id: number; words: string };
  }
}

const ALIASES = [
  `alter table search_documents add column alias text`,
  `update search_documents set alias = (select id from requests where case_id = subject_id) where kind = 'case'`,
  `create index search_documents_by_subject on search_documents (subject_id)`,
  `create index search_documents_by_alias on search_documents (alias)`,
];

export const migrations: Migrations = {
  '0161-search-cards': {
    sqlite: [
      ...ALIASES,
      `create trigger search_changed after update of words on search_documents begin
        insert into search_index (search_index, rowid, words) values ('delete', old.id, old.words);
        insert into search_index (rowid, words) values (new.id, new.words); end`,
      `create table search_cards (id integer primary key, words text not null)`,
      `create virtual table search_card_index using fts5 (
        words, content = search_cards, content_rowid = id, tokenize = ascii, detail = none, columnsize = 0,
        prefix = '1 2 3 4 5 6 7 8')`,
      `create trigger search_card_added after insert on search_cards
        begin insert into search_card_index (rowid, words) values (new.id, new.words); end`,
    ],
    postgres: [
      ...ALIASES,
      `create table search_cards (id bigint primary key, words text not null)`,
      `create index search_card_index on search_cards using gin (array_to_tsvector(string_to_array(words, ' ')))`,
    ],
  },
};
