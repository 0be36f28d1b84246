import { excerpt, listOf } from '#core/text/words.ts';
import { secondsAfter } from '#core/time/instant.ts';
import type { InboxDecision, InboxKind, Risk } from '#generated/api.ts';
import type { Change } from '#server/platform/context.ts';
import { badField } from '#server/platform/problem.ts';
import { insertRows, updateRow } from '#server/platform/store/rows.ts';
import { findCase } from '../cases/queries.ts';
import { URGENT, type InboxRow } from './tables.ts';

/** Decides the items of one kind. It checks the role and the versions itself, as its own route would. */
export type InboxDecider = (change: Change, id: string, decision: InboxDecision) => Promise<unknown>;

/** The decision, provided that it is one of those that this kind of item takes. */
export function decisionAmong<Choice extends InboxDecision['decision']>(
  choices: readonly Choice[],
  decision: InboxDecision['decision'],
  item: string,
): Choice {
  return (
    choices.find((choice) => choice === decision) ??
    badField('/decision', 'wrong_decision', `must be ${listOf(choices, 'or')} for ${item}`)
  );
}

declare module '#server/platform/context.ts' {
  interface Hooks {
    inboxDeciders?: Partial<Record<InboxKind, InboxDecider>>;
  }
}

type NewItem = Pick<InboxRow, 'id' | 'kind' | 'role' | 'title' | 'row_version' | 'artefact_hash'> &
  Partial<
    Pick<
      InboxRow,
      'assignee_id' | 'risk' | 'risk_source' | 'case_id' | 'deadline' | 'requested_by' | 'about' | 'notice'
    >
  > & {
    /** Sorts it before all that is not. Every item of an urgent case is urgent. */
    isUrgent?: boolean;
  };

/** How long an item may wait before it is late. By this, age and risk sort on one scale. */
const PATIENCE_HOURS: Record<Risk, number> = { high: 1, medium: 12, low: 48 };
const LONGEST_TITLE = 200;

/** Puts an item before all who hold its role, but for whoever asked. Adding an id again starts it afresh. */
export async function addToInbox({ db, actor, now }: Change, { isUrgent, ...item }: NewItem): Promise<void> {
  const priority = item.case_id && (await findCase(db, item.case_id)).priority;
  const late = secondsAfter(now, PATIENCE_HOURS[item.risk ?? 'medium'] * 3600);
  const due = item.deadline && item.deadline < late ? item.deadline : late;
  await db.deleteFrom('inbox_items').where('id', '=', item.id).execute();
  await db.deleteFrom('inbox_exclusions').where('item_id', '=', item.id).execute();
  await insertRows(db, 'inbox_items', {
    requested_by: actor.id,
    ...item,
    title: excerpt(item.title, LONGEST_TITLE),
    state: 'waiting',
    created_at: now,
    urgency: `${isUrgent || priority === 'urgent' ? URGENT : ''}${due}${item.id}`,
  });
}

export async function updateInboxItem(
  { db }: Change,
  id: string,
  update: Partial<Pick<InboxRow, 'state' | 'row_version' | 'artefact_hash' | 'title' | 'assignee_id'>>,
): Promise<void> {
  await updateRow(db, 'inbox_items', id, update);
  if (update.state === 'settled') await db.deleteFrom('inbox_readers').where('item_id', '=', id).execute();
}

/** Takes an item out of one person's Inbox, while it goes on waiting for others. */
export async function excuseFromItem({ db }: Change, itemId: string, principalId: string): Promise<void> {
  await db
    .insertInto('inbox_exclusions')
    .values({ item_id: itemId, principal_id: principalId })
    .onConflict((clash) => clash.doNothing())
    .execute();
}
