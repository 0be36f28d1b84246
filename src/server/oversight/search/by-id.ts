import { sql } from 'kysely';
import type { SearchHit, SearchKind } from '#generated/api.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { cardHits } from './cards.ts';

/** By the prefix of its id, what has a page of its own but no words in the index. */
const PAGES: Partial<Record<string, [SearchKind, table: string, title: string]>> = {
  WR: ['write', 'writes', 'title'],
  BT: ['batch', 'batches', 'title'],
  SH: ['shape', 'shapes', 'name'],
  KP: ['proposal', 'knowledge_proposals', 'title'],
  EX: ['exception', 'exceptions', 'rule'],
};

/** What is shown as a card of its case. */
const CARDS: Partial<Record<string, [table: string, cardKind: string]>> = {
  CL: ['claims', 'claim'],
  HO: ['handovers', 'sub_case'],
  QN: ['questions', 'question'],
};

export async function findById(db: Database, id: string): Promise<SearchHit[]> {
  const [page, card] = [PAGES[id.slice(0, 2)], CARDS[id.slice(0, 2)]];
  if (page) {
    const [kind, table, title] = page;
    const select = sql<{
      title: string;
    }>`select ${sql.ref(title)} as title from ${sql.table(table)} where id = ${id}`;
    return (await select.execute(db)).rows.map((row) => ({ kind, id, ...row }));
  }
  if (!card) return [];
  const [table, kind] = card;
  const { rows } = await sql<{ seq_no: number }>`
    select seq_no from cards where case_id = (select case_id from ${sql.table(table)} where id = ${id})
      and kind = ${kind} and content like ${`%_id":"${id}"%`} order by seq_no limit 1`.execute(db);
  return cardHits(
    db,
    rows.map(({ seq_no }) => seq_no),
    '',
  );
}
