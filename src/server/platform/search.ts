import { sql, type SelectQueryBuilder } from 'kysely';
import type { SearchKind } from '../../generated/api.ts';
import type { Change, Reader } from './context.ts';
import { descendingFrom, pageSize, type PageQuery } from './paging.ts';
import type { Tables } from './store/tables.ts';

const LONGEST_WORD = 60;
const MOST_WORDS = 10_000;

/** Both stores index these same words, so a search finds the same on either. */
function wordsOf(text: string): string[] {
  const plain = text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  const words = plain.match(new RegExp(`[\\p{L}\\p{N}]{1,${LONGEST_WORD}}`, 'gu')) ?? [];
  return [...new Set(words)].slice(0, MOST_WORDS);
}

/** Makes a record findable, in place of whatever was indexed for it before. */
export async function indexForSearch(
  { db }: Change,
  { kind, id, title, text = '' }: { kind: SearchKind; id: string; title: string; text?: string },
): Promise<void> {
  const words = wordsOf(`${id} ${title} ${text}`).join(' ');
  await db.deleteFrom('search_documents').where('kind', '=', kind).where('subject_id', '=', id).execute();
  await db.insertInto('search_documents').values({ kind, subject_id: id, title, words }).execute();
}

type Hits = SelectQueryBuilder<Tables, 'search_documents', { position: number }>;

/**
 * One page (and a spare row) of the documents in which every word of the query starts a word, newest first.
 * Join your table on `subject_id` and page by `position`: the index then stops as soon as the page is full.
 */
export function searchPage({ db, services }: Reader, text: string, page: PageQuery): Hits {
  // Text with no word in it matches nothing, and "_" is never indexed.
  const words = wordsOf(text);
  const terms = words.length > 0 ? words : ['_'];
  const onSqlite = services.store.dialect === 'sqlite';
  const position = sql.ref<number>(onSqlite ? 'search_index.rowid' : 'search_documents.id');
  const source = onSqlite
    ? sql`search_index cross join search_documents on search_documents.id = search_index.rowid`
    : sql`search_documents`;
  const matches = onSqlite
    ? sql<boolean>`search_index match ${terms.map((term) => `"${term}"*`).join(' ')}`
    : sql<boolean>`array_to_tsvector(string_to_array(words, ' ')) @@ ${terms.map((term) => `'${term}':*`).join(' & ')}::tsquery`;

  return (db.selectFrom(source as never) as unknown as SelectQueryBuilder<Tables, 'search_documents', object>)
    .select(position.as('position'))
    .where(matches)
    .where(position, '<', descendingFrom(page))
    .orderBy(position, 'desc')
    .limit(pageSize(page) + 1);
}
