import type { Feature } from '../../platform/feature.ts';
import { query } from '../../platform/handlers.ts';
import { toPage } from '../../platform/paging.ts';
import { searchPage } from '../../platform/search.ts';

const search = query('search', async (reader, { query: filter }) => {
  const rows = await searchPage(reader, filter.q ?? '', filter)
    .select(['kind', 'subject_id', 'title'])
    .execute();
  const { items, next } = toPage(rows, filter, (row) => row.position);
  return { items: items.map(({ kind, subject_id, title }) => ({ kind, id: subject_id, title })), next };
});

export const feature: Feature = { handlers: [search] };
