import { sql } from 'kysely';
import { walkJson } from '#core/json/json-walk.ts';
import { excerptAround, wordsOf } from '#core/text/search-words.ts';
import type { CardContent, SearchHit } from '#generated/api.ts';
import type { Reader, Services } from '#server/platform/context.ts';
import type { Job } from '#server/platform/jobs.ts';
import { descendingFrom, pageSize, type PageQuery } from '#server/platform/paging.ts';
import { rowsMatching } from '#server/platform/search.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { everyCard, everyCase } from '#server/work/index.ts';

/** Commands wait while a step is stored, so it is kept short. */
const CARDS_A_STEP = 200;
const STEPS_A_READ = 10;
const EXCERPT_LENGTH = 160;
/** What a card holds for the program, and does not show in those words. */
const UNSHOWN_KEY = /^(?:(?:.+_)?(?:id|hash)|action|entry|kind|outcome|previous|state|status|check_type)$/;

function textOf({ payload }: CardContent): string {
  return [...walkJson(payload)]
    .flatMap(({ value, key }) => (typeof value === 'string' && value && !UNSHOWN_KEY.test(key) ? value : []))
    .join(' · ');
}

/** The card that opens a case, a gate or a paper would only repeat that record among the results. */
function isRecord(card: CardContent): boolean {
  return card.kind === 'case' ? card.payload.action === 'open' : ['gate', 'paper'].includes(card.kind);
}

/** Cards never change, and are numbered in the order of their commits, so the newest indexed is the cursor. */
async function indexNewCards({ store, closing }: Services, mostSteps = Infinity): Promise<void> {
  for (let step = 0; step < mostSteps && !closing.aborted; step++) {
    const cards = await store.db
      .selectFrom(everyCard(store.db).as('cards'))
      .select(['seq_no', 'content'])
      .where('seq_no', '>', sql<number>`(select coalesce(max(id), 0) from search_cards)`)
      .orderBy('seq_no')
      .limit(CARDS_A_STEP)
      .execute();
    if (cards.length === 0) return;
    const rows = cards.map(({ seq_no, content }) => {
      const card = JSON.parse(content) as CardContent;
      return { id: seq_no, words: isRecord(card) ? '' : wordsOf(textOf(card)).join(' ') };
    });
    await store.write((db) =>
      db
        .insertInto('search_cards')
        .values(rows)
        .onConflict((clash) => clash.doNothing())
        .execute(),
    );
    if (cards.length < CARDS_A_STEP) return;
  }
}

/** In the background and not as a reaction, so that no command waits for its card to be indexed. */
export const indexCards: Job = {
  name: 'index cards',
  everySeconds: 2,
  run: (services) => indexNewCards(services),
};

export async function cardHits(db: Database, seqNos: number[], query: string): Promise<SearchHit[]> {
  if (seqNos.length === 0) return [];
  const rows = await db
    .selectFrom(everyCard(db).as('cards'))
    .innerJoin(everyCase(db).as('cases'), 'cases.id', 'case_id')
    .select(['seq_no', 'case_id', 'title', 'content'])
    .where('seq_no', 'in', seqNos)
    .orderBy('seq_no', 'desc')
    .execute();
  return rows.map(({ seq_no, content, ...onCase }) => ({
    kind: 'card',
    id: String(seq_no),
    ...onCase,
    excerpt: excerptAround(textOf(JSON.parse(content) as CardContent), query, EXCERPT_LENGTH),
  }));
}

/** One page (and a spare row) of the cards that match, newest first, with those that the job has not reached. */
export async function searchCards(reader: Reader, query: string, page: PageQuery): Promise<SearchHit[]> {
  await indexNewCards(reader.services, STEPS_A_READ);
  const matches = await reader.db
    .selectFrom(sql<{ position: number }>`(${rowsMatching(reader, 'search_cards', query)})`.as('matches'))
    .select('position')
    .where('position', '<', descendingFrom(page))
    .orderBy('position', 'desc')
    .limit(pageSize(page) + 1)
    .execute();
  return cardHits(
    reader.db,
    matches.map(({ position }) => position),
    query,
  );
}
