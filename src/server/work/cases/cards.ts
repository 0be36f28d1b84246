import type { SelectQueryBuilder } from 'kysely';
import { WITHHELD } from '#core/access/withheld.ts';
import { hashJson } from '#core/json/hash.ts';
import type { Actor, Card, CardContent, LedgerRecord } from '#generated/api.ts';
import { actorsOf, asActor } from '#server/platform/auth/principals.ts';
import type { Announcement, Change } from '#server/platform/context.ts';
import { query } from '#server/platform/handlers.ts';
import type { LedgerEntry } from '#server/platform/ledger.ts';
import type { Group } from '#server/platform/outbox.ts';
import { pageSize, toPage } from '#server/platform/paging.ts';
import { badField } from '#server/platform/problem.ts';
import { prepared, preparedInsert } from '#server/platform/store/prepared.ts';
import type { Database, Tables } from '#server/platform/store/tables.ts';
import { findCase } from './queries.ts';
import type { CardRow, CaseRow } from './tables.ts';

export interface CaseEntry extends LedgerEntry {
  /** What the stream shows. The ledger keeps its hash and none of its text. */
  card?: CardContent;
  /** Goes to the case's group, to all staff, and to `alsoTo`. */
  event?: Omit<Announcement, 'case_id'>;
  alsoTo?: Group[];
}

const insertCard = preparedInsert('cards');
const selectContent = prepared(['case_id', 'seq_no'], (db, { case_id, seq_no }) =>
  db.selectFrom('cards').select('content').where('seq_no', '=', seq_no).where('case_id', '=', case_id),
);

/** Records something that happened on a case, with its card and its events. */
export async function recordOnCase(
  change: Change,
  { id: case_id, module }: Pick<CaseRow, 'id' | 'module'>,
  { card, event, alsoTo = [], ...entry }: CaseEntry,
): Promise<LedgerRecord> {
  const record = await change.record({
    ...entry,
    lineage: { case_id, module, ...entry.lineage },
    hashes: { ...(card && { card: hashJson(card) }), ...entry.hashes },
  });
  if (card) {
    const { seq_no, at } = record;
    await insertCard(change.db, {
      seq_no,
      case_id,
      kind: card.kind,
      at,
      author_id: change.actor.id,
      content: JSON.stringify(card),
    });
    change.announce(record, { kind: 'card.added', case_id }, [`case:${case_id}`]);
  }
  if (event) change.announce(record, { ...event, case_id }, [`case:${case_id}`, 'control', ...alsoTo]);
  return record;
}

export function presentCard(
  { seq_no, case_id, at }: Pick<CardRow, 'seq_no' | 'case_id' | 'at'>,
  author: Actor,
  content: CardContent,
): Card {
  return { seq_no, case_id, at, author: asActor(author), ...content };
}

export async function findCardContent(
  db: Database,
  caseId: string,
  seqNo: number,
): Promise<CardContent | undefined> {
  const [row] = await selectContent(db, { case_id: caseId, seq_no: seqNo });
  return row && (JSON.parse(row.content) as CardContent);
}

/** The reason for which a write ended may quote its rows. */
function withoutRows(card: CardContent, withheld: ReadonlySet<string>): CardContent {
  if (card.kind !== 'write' || !withheld.has(card.payload.write_id)) return card;
  return { ...card, payload: { ...card.payload, consequence: WITHHELD.words, reason: undefined } };
}

export const listCards = query(
  'listCards',
  async (reader, { params, query: { after, before, kind, ...page } }) => {
    const { db, services } = reader;
    if (after !== undefined && before !== undefined)
      badField('/before', 'one_direction', 'cannot be given together with after');
    await findCase(db, params.id);

    let select = db
      .selectFrom('cards')
      .selectAll()
      .where('case_id', '=', params.id)
      .limit(pageSize(page) + 1);
    if (kind) select = select.where('kind', 'in', kind as CardRow['kind'][]);
    if (before !== undefined) select = select.where('seq_no', '<', before);
    select =
      after === undefined
        ? select.orderBy('seq_no', 'desc')
        : select.where('seq_no', '>', after).orderBy('seq_no');

    const { items, next } = toPage(await select.execute(), page, (row) => row.seq_no);
    const author = await actorsOf(
      db,
      items.map((row) => row.author_id),
    );
    const oldestFirst = after === undefined ? items.toReversed() : items;
    const withheld = await services.lookups.withheldOnCases(reader, [params.id]);
    return {
      items: oldestFirst.map((row) =>
        presentCard(
          row,
          author(row.author_id),
          withoutRows(JSON.parse(row.content) as CardContent, withheld),
        ),
      ),
      next,
    };
  },
);

/** For another feature's query to narrow or to join. */
export function everyCard(db: Database): SelectQueryBuilder<Tables, 'cards', CardRow> {
  return db.selectFrom('cards').selectAll();
}
