import { sql, type RawBuilder, type SelectQueryBuilder } from 'kysely';
import { idIn, termsOf, wordsOf } from '#core/text/search-words.ts';
import type { SearchKind } from '#generated/api.ts';
import type { Change, Reader } from './context.ts';
import { descendingFrom, pageSize, type PageQuery } from './paging.ts';
import type { Tables } from './store/tables.ts';

/** The position of the record whose id was asked for: before every other, and still a cursor. */
export const EXACT_POSITION = 999_999_999_999_999;

/** On SQLite, each table of words has its full-text index in a table of its own. */
export const SQLITE_INDEXES = { search_documents: 'search_index', search_cards: 'search_card_index' };

interface Document {
  kind: SearchKind;
  id: string;
  title: string;
  text?: string;
  /** Of a long text, which a worker has split already. */
  words?: readonly string[];
}

/** Makes a record findable, in place of whatever was indexed for it before. */
export async function indexForSearch(
  { db }: Pick<Change, 'db'>,
  { kind, id, title, text = '', words: more = [] }: Document,
): Promise<void> {
  const words = [...new Set([...wordsOf(`${id} ${title} ${text}`), ...more])].join(' ');
  await db.deleteFrom('search_documents').where('kind', '=', kind).where('subject_id', '=', id).execute();
  await db.insertInto('search_documents').values({ kind, subject_id: id, title, words }).execute();
}

/** Gives an indexed record a second id by which it comes first. */
export async function addSearchAlias({ db }: Change, id: string, alias: string): Promise<void> {
  await db.updateTable('search_documents').set({ alias }).where('subject_id', '=', id).execute();
}

/** Selects the rows in which every term of the query starts a word, each with its `position`. It ends in `where`. */
export function rowsMatching(
  { services }: Reader,
  table: keyof typeof SQLITE_INDEXES,
  query: string,
): RawBuilder<{ position: number }> {
  // Text with no word in it matches nothing, and "_" is never indexed.
  const found = termsOf(query);
  const terms = found.length > 0 ? found : ['_'];
  const rows = sql.table(table);
  const index = sql.table(SQLITE_INDEXES[table]);
  return services.store.dialect === 'sqlite'
    ? sql`select ${rows}.*, ${index}.rowid as position from ${index} cross join ${rows} on ${rows}.id = ${index}.rowid
        where ${index} match ${terms.map((term) => `"${term}"*`).join(' ')}`
    : sql`select *, id as position from ${rows}
        where array_to_tsvector(string_to_array(words, ' ')) @@ ${terms.map((term) => `'${term}':*`).join(' & ')}::tsquery`;
}

type Hits = SelectQueryBuilder<Tables, 'search_documents', { position: number }>;

/**
 * One page (and a spare row) of the documents that match: the one whose id the query is, then the newest first.
 * Join your table on `subject_id` and page by `position`: the index then stops as soon as the page is full.
 */
export function searchPage(reader: Reader, query: string, page: PageQuery): Hits {
  const id = idIn(query);
  const matching = rowsMatching(reader, 'search_documents', query);
  const hits = id
    ? sql`(${matching} and subject_id <> ${id} and coalesce(alias, '') <> ${id}
        union all select *, ${sql.lit(EXACT_POSITION)} from search_documents where subject_id = ${id} or alias = ${id})`
    : sql`(${matching})`;
  const position = sql.ref<number>('search_documents.position');
  const source = reader.db.selectFrom(hits.as('search_documents'));

  return (source as unknown as SelectQueryBuilder<Tables, 'search_documents', object>)
    .select(position.as('position'))
    .where(position, '<', descendingFrom(page))
    .orderBy(position, 'desc')
    .limit(pageSize(page) + 1);
}
