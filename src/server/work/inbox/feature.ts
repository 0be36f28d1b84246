import type { Feature } from '#server/platform/feature.ts';
import { command, query } from '#server/platform/handlers.ts';
import { dismissNotice, passOnItemsOfLeavers, settleOwnNoticesOfEndedCase } from './notices.ts';
import { listInbox, readInboxItem } from './queries.ts';
import { decideReview, followRegister } from './register-reviews.ts';
import { inboxReminders } from './reminders.ts';
import { migrations } from './tables.ts';
import { escalateLateItems, followRoster } from './turns.ts';

const getItem = query('getInboxItem', ({ db }, { params }) => readInboxItem(db, params.id));

const decideItem = command('decideInboxItem', async (change, { params: { id }, body }) => {
  const { kind, role } = await readInboxItem(change.db, id);
  await change.requireRole(role);
  const decide = change.services.features.map((each) => each.inboxDeciders?.[kind]).find(Boolean);
  if (!decide) throw new Error(`No feature decides Inbox items of kind ${kind}.`);
  await decide(change, id, body);
  return readInboxItem(change.db, id);
});

export const feature: Feature = {
  migrations,
  handlers: [listInbox, getItem, decideItem],
  inboxDeciders: { notice: dismissNotice, register_review: decideReview },
  reactions: [passOnItemsOfLeavers, settleOwnNoticesOfEndedCase, followRegister, followRoster],
  reminders: inboxReminders,
  jobs: [escalateLateItems],
};
