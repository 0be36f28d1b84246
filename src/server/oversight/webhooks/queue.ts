import { randomUUID } from 'node:crypto';
import { secondsAfter } from '#core/time/instant.ts';
import type { LedgerTree, WebhookDelivery, WebhookEvent } from '#generated/api.ts';
import { linkTo } from '#server/platform/auth/addresses.ts';
import { readerFor, SYSTEM, type Change, type Reader } from '#server/platform/context.ts';
import type { Job } from '#server/platform/jobs.ts';
import { readOutbox, type Delivery } from '#server/platform/outbox.ts';
import { insertRows, updateRow } from '#server/platform/store/rows.ts';
import { sweep } from '#server/platform/sweep.ts';
import { bodyOf, noticeOf, type HubEvent, type Notice } from './notices.ts';
import type { WebhookRow } from './tables.ts';

const KEPT_S = 30 * 86_400;

export async function enqueue(
  { db, now }: Reader,
  webhook: WebhookRow,
  notice: Notice,
): Promise<WebhookDelivery> {
  const delivery: WebhookDelivery = {
    id: `msg_${randomUUID()}`,
    event: notice.type,
    body: bodyOf(webhook.format, notice),
    state: 'pending',
    attempts: 0,
    outcome: null,
    created_at: now,
    due_at: now,
  };
  const last = await db
    .selectFrom('webhook_deliveries')
    .select('number')
    .where('webhook_id', '=', webhook.id)
    .orderBy('number', 'desc')
    .limit(1)
    .executeTakeFirst();
  await insertRows(db, 'webhook_deliveries', {
    ...delivery,
    webhook_id: webhook.id,
    number: (last?.number ?? 0) + 1,
  });
  return delivery;
}

async function findUnread({ db }: Reader): Promise<{ webhook: WebhookRow; unread: Delivery[] }[]> {
  const webhooks = await db.selectFrom('webhooks').selectAll().where('paused', '=', 0).execute();
  const all = [];
  for (const webhook of webhooks) all.push({ webhook, unread: await readOutbox(db, webhook) });
  return all.filter(({ unread }) => unread.length > 0);
}

/** Deliveries and the webhook's place in the outbox commit together, so an event is queued exactly once. */
export const queueDeliveries = sweep(
  'queue webhook deliveries',
  findUnread,
  async (change, { webhook, unread }) => {
    const wanted = JSON.parse(webhook.events) as WebhookEvent[];
    for (const { event } of unread) {
      const type = wanted.find((kind): kind is HubEvent => kind === event.kind);
      if (type) await enqueue(change, webhook, await noticeOf(change.db, type, event));
    }
    const { seq_no, position } = unread.at(-1) ?? webhook;
    await updateRow(change.db, 'webhooks', webhook.id, { seq_no, position });
  },
);

export const forgetOldDeliveries: Job = {
  name: 'forget old webhook deliveries',
  everySeconds: 3600,
  async run(services) {
    const before = secondsAfter(readerFor(services).now, -KEPT_S);
    await services.store.write((db) =>
      db.deleteFrom('webhook_deliveries').where('created_at', '<', before).execute(),
    );
  },
};

export async function queueCheckpoint(
  change: Change,
  { at, size, note }: NonNullable<LedgerTree['signed']>,
): Promise<void> {
  const notice: Notice = {
    type: 'ledger.checkpoint',
    timestamp: at,
    headline: `Checkpoint of the ledger at record ${size}`,
    title: null,
    actor: SYSTEM.name,
    link: await linkTo(change, '/control/ledger'),
    references: { seq_no: size, note },
  };
  for (const webhook of await change.db.selectFrom('webhooks').selectAll().where('paused', '=', 0).execute())
    if ((JSON.parse(webhook.events) as WebhookEvent[]).some((event) => event === notice.type))
      await enqueue(change, webhook, notice);
}
