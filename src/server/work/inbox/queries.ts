import type { InboxItem, InboxNotice } from '#generated/api.ts';
import { actorsOf } from '#server/platform/auth/principals.ts';
import { query } from '#server/platform/handlers.ts';
import { COUNT_UP_TO, countSome, pageSize, toPage } from '#server/platform/paging.ts';
import { notFound } from '#server/platform/problem.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { caseLinksOf } from '../cases/queries.ts';
import { findInboxRow } from './find-item.ts';
import { URGENT, type InboxRow } from './tables.ts';
import { turnsOf } from './turns.ts';
import { idsWaitingFor, waitingFor } from './waiting.ts';

async function presentItems(db: Database, rows: InboxRow[]): Promise<InboxItem[]> {
  const actor = await actorsOf(
    db,
    rows.map((row) => row.requested_by),
  );
  const caseLink = await caseLinksOf(
    db,
    rows.map((row) => row.case_id),
  );
  const turnOf = await turnsOf(
    db,
    rows.flatMap(({ id, turn }) => (turn ? id : [])),
  );
  return rows.map(({ urgency, assignee_id, case_id, about, notice, turn, escalate_at, ...row }) => ({
    ...row,
    turn: turnOf(row.id),
    urgent: urgency.startsWith(URGENT),
    ...(notice !== null && { notice: JSON.parse(notice) as InboxNotice }),
    requested_by: actor(row.requested_by),
    case: case_id === null ? null : caseLink(case_id),
  }));
}

export async function readInboxItem(db: Database, id: string): Promise<InboxItem> {
  const [item] = await presentItems(db, [await findInboxRow(db, id)]);
  return item ?? notFound('Inbox item', id);
}

export const listInbox = query('listInbox', async (reader, { query: page }) => {
  const rows: InboxRow[] = [];
  let total = 0;
  // Role by role, so that no read depends on how long the other roles' queues are.
  for (const role of reader.actor.roles) {
    const ids = idsWaitingFor(reader, role);
    const count = await countSome(reader.db, ids);
    // Few are quicker to sort than to find in a long queue.
    const waiting =
      count < COUNT_UP_TO
        ? reader.db.selectFrom('inbox_items').where('id', 'in', ids)
        : waitingFor(reader, role);
    rows.push(
      ...(await waiting
        .selectAll()
        .where('urgency', '>', page.cursor ?? '')
        .orderBy('urgency')
        .limit(pageSize(page) + 1)
        .execute()),
    );
    total += count;
  }
  rows.sort((a, b) => (a.urgency < b.urgency ? -1 : 1));
  const { items, next } = toPage(rows, page, (row) => row.urgency);
  return { items: await presentItems(reader.db, items), next, total: Math.min(total, COUNT_UP_TO) };
});
