import { idIn } from '#core/text/search-words.ts';
import type { SearchHit } from '#generated/api.ts';
import { placesOfEntries } from '#server/authoring/index.ts';
import type { Reader } from '#server/platform/context.ts';
import type { Feature } from '#server/platform/feature.ts';
import { query } from '#server/platform/handlers.ts';
import { pageSize, toPage, type PageQuery } from '#server/platform/paging.ts';
import { EXACT_POSITION, searchPage } from '#server/platform/search.ts';
import { findById } from './by-id.ts';
import { indexCards, searchCards } from './cards.ts';
import { indexOlderData } from './older-data.ts';
import { migrations } from './tables.ts';

/** Starts a cursor that has left the records behind. */
const AMONG_CARDS = 'card-';

type Found = SearchHit & { cursor: string | number };

async function searchRecords(reader: Reader, text: string, page: PageQuery): Promise<Found[]> {
  const rows = await searchPage(reader, text, page)
    .leftJoin(placesOfEntries(reader.db).as('knowledge_entries'), 'knowledge_entries.id', 'subject_id')
    .select(['kind', 'subject_id as id', 'title', 'place'])
    .execute();
  return rows.map(({ position, place, ...hit }) => ({
    ...hit,
    ...(hit.kind === 'knowledge' && place === null && { retired: true as const }),
    cursor: position,
  }));
}

/** Every member of staff can open all that is found here, and nobody else may ask. */
const search = query('search', async (reader, { query: { q = '', ...page } }) => {
  const named = await findById(reader, idIn(q) ?? '');
  const found: Found[] = page.cursor ? [] : named.map((hit) => ({ ...hit, cursor: EXACT_POSITION }));
  const cardCursor = page.cursor?.startsWith(AMONG_CARDS) ? page.cursor.slice(AMONG_CARDS.length) : undefined;
  if (cardCursor === undefined) found.push(...(await searchRecords(reader, q, page)));
  if (found.length <= pageSize(page)) {
    const cards = await searchCards(reader, q, { cursor: cardCursor, limit: pageSize(page) + named.length });
    for (const hit of cards)
      if (hit.id !== named[0]?.id) found.push({ ...hit, cursor: AMONG_CARDS + hit.id });
  }
  const { items, next } = toPage(found, page, ({ cursor }) => cursor);
  return { items: items.map(({ cursor, ...hit }) => hit), next };
});

export const feature: Feature = { migrations, handlers: [search], jobs: [indexCards], start: indexOlderData };
