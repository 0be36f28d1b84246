import type { Card, SearchHit, SearchKind } from '#generated/api.ts';
import { findProposal } from '#server/authoring/index.ts';
import { findBatch, findShape, findWrite, readException } from '#server/change/index.ts';
import { findClaim } from '#server/outcome/index.ts';
import type { Reader } from '#server/platform/context.ts';
import { Problem } from '#server/platform/problem.ts';
import { everyCard, readHandover, readQuestion } from '#server/work/index.ts';
import { cardHits } from './cards.ts';

type Find<Found> = (reader: Reader, id: string) => Promise<Found>;

/** By the prefix of its id, what has a page of its own but no words in the index, and how to find its title. */
const PAGES: Partial<Record<string, [SearchKind, Find<string>]>> = {
  WR: ['write', async ({ db }, id) => (await findWrite(db, id)).title],
  BT: ['batch', async ({ db }, id) => (await findBatch(db, id)).title],
  SH: ['shape', async ({ db }, id) => (await findShape(db, id)).name],
  KP: ['proposal', async ({ db }, id) => (await findProposal(db, id)).title],
  EX: ['exception', async (reader, id) => (await readException(reader, id)).terms.rule],
};

/** What is shown as a card of its case, and how to find that case. */
const CARDS: Partial<Record<string, [Card['kind'], Find<string>]>> = {
  CL: ['claim', async ({ db }, id) => (await findClaim(db, id)).case_id],
  HO: ['sub_case', async (reader, id) => (await readHandover(reader, id)).case.id],
  QN: ['question', async (reader, id) => (await readQuestion(reader, id)).case.id],
};

async function hitsFor(reader: Reader, id: string): Promise<SearchHit[]> {
  const page = PAGES[id.slice(0, 2)];
  const card = CARDS[id.slice(0, 2)];
  if (page) return [{ kind: page[0], id, title: await page[1](reader, id) }];
  if (!card) return [];
  const first = await everyCard(reader.db)
    .where('case_id', '=', await card[1](reader, id))
    .where('kind', '=', card[0])
    .where('content', 'like', `%_id":"${id}"%`)
    .orderBy('seq_no')
    .limit(1)
    .execute();
  return cardHits(
    reader.db,
    first.map(({ seq_no }) => seq_no),
    '',
  );
}

export function findById(reader: Reader, id: string): Promise<SearchHit[]> {
  return hitsFor(reader, id).catch((error: unknown) => {
    if (error instanceof Problem && error.status === 404) return [];
    throw error;
  });
}
