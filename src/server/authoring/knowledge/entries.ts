import { sql, type Expression, type SelectQueryBuilder, type SqlBool } from 'kysely';
import { isStaff } from '#core/access/roles.ts';
import { cleanDomain, DOMAIN_RULE, placeOf } from '#core/studio/knowledge-rules.ts';
import type { KnowledgeContent, KnowledgeEntry, KnowledgeSummary } from '#generated/api.ts';
import { actorsOf } from '#server/platform/auth/principals.ts';
import { query } from '#server/platform/handlers.ts';
import { pageSize, toPage } from '#server/platform/paging.ts';
import { badField, notFound } from '#server/platform/problem.ts';
import { indexForSearch, searchPage } from '#server/platform/search.ts';
import type { Database, Tables } from '#server/platform/store/tables.ts';
import { caseLinksOf } from '#server/work/index.ts';
import { excerptOf } from './excerpt.ts';
import type { EntryRow } from './tables.ts';

export const contentOf = (row: EntryRow): Required<KnowledgeContent> =>
  JSON.parse(row.content) as Required<KnowledgeContent>;

export async function findEntry(db: Database, id: string): Promise<EntryRow> {
  const row = await db.selectFrom('knowledge_entries').selectAll().where('id', '=', id).executeTakeFirst();
  return row ?? notFound('entry', id);
}

export function indexEntry(db: Database, id: string, content: KnowledgeContent): Promise<void> {
  const { domain, title, body, source_cases = [] } = content;
  return indexForSearch(
    { db },
    { kind: 'knowledge', id, title, text: `${domain} ${source_cases.join(' ')} ${body}` },
  );
}

export async function indexRetiredEntries(db: Database): Promise<void> {
  for (const row of await db.selectFrom('knowledge_entries').selectAll().where('place', 'is', null).execute())
    await indexEntry(db, row.id, contentOf(row));
}

export function entryInPlaceOf(db: Database, content: KnowledgeContent): Promise<EntryRow | undefined> {
  return db
    .selectFrom('knowledge_entries')
    .selectAll()
    .where('place', '=', placeOf(content))
    .executeTakeFirst();
}

export async function presentEntry(db: Database, row: EntryRow): Promise<KnowledgeEntry> {
  const content = contentOf(row);
  const actor = await actorsOf(db, [row.author_id, row.accepted_by]);
  return {
    id: row.id,
    row_version: row.row_version,
    content,
    retired: row.place === null,
    sources: content.source_cases.map(await caseLinksOf(db, content.source_cases)),
    updated_at: row.updated_at,
    author: actor(row.author_id),
    accepted_by: actor(row.accepted_by),
  };
}

function summarise(row: EntryRow, search = ''): KnowledgeSummary {
  const { id, domain, row_version, updated_at } = row;
  const { title, body } = contentOf(row);
  return {
    id,
    domain,
    title,
    row_version,
    updated_at,
    excerpt: excerptOf(body, search),
    ...(row.place === null && { retired: true }),
  };
}

function isWithin(typed: string | undefined, direct = false): Expression<SqlBool> {
  if (typed === undefined) return sql`1 = 1`;
  const domain = cleanDomain(typed) ?? badField('/domain', 'invalid_domain', DOMAIN_RULE);
  if (direct) return sql`domain = ${domain}`;
  return sql`substr(domain || '/', 1, ${sql.lit([...domain].length + 1)}) = ${`${domain}/`}`;
}

export const getTree = query('getKnowledgeTree', async ({ db }) => {
  const items = await db
    .selectFrom('knowledge_entries')
    .select((entries) => ['domain', entries.fn.countAll<number>().as('entries')])
    .where('place', 'is not', null)
    .groupBy('domain')
    .orderBy('domain')
    .execute();
  return { items, next: null };
});

export const listEntries = query('listKnowledgeEntries', async (reader, { query: filter }) => {
  const within = isWithin(filter.domain, filter.direct);
  if (filter.q?.trim()) {
    const hits = await searchPage(reader, filter.q, filter)
      .innerJoin('knowledge_entries', 'knowledge_entries.id', 'subject_id')
      .selectAll('knowledge_entries')
      .where('kind', '=', 'knowledge')
      .where(within)
      .$if(!isStaff(reader.actor), (entries) => entries.where('place', 'is not', null))
      .execute();
    const { items, next } = toPage(hits, filter, (hit) => hit.position);
    return { items: items.map((row) => summarise(row, filter.q)), next };
  }
  const rows = await reader.db
    .selectFrom('knowledge_entries')
    .selectAll()
    .where(within)
    .where('place', '>', filter.cursor ?? '')
    .orderBy('place')
    .limit(pageSize(filter) + 1)
    .execute();
  const { items, next } = toPage(rows, filter, (row) => row.place ?? '');
  return { items: items.map((row) => summarise(row)), next };
});

export const getEntry = query('getKnowledgeEntry', async ({ db, actor }, { params: { id } }) => {
  const entry = await presentEntry(db, await findEntry(db, id));
  return entry.retired && !isStaff(actor) ? notFound('entry', id) : entry;
});

/** For another feature's query to join. A retired entry has no place. */
export function placesOfEntries(
  db: Database,
): SelectQueryBuilder<Tables, 'knowledge_entries', { id: string; place: string | null }> {
  return db.selectFrom('knowledge_entries').select(['id', 'place']);
}
