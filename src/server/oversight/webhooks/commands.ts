import { linkTo } from '#server/platform/auth/addresses.ts';
import type { Change } from '#server/platform/context.ts';
import { recordControlChange } from '#server/platform/control-changes.ts';
import { command } from '#server/platform/handlers.ts';
import type { OutboxCursor } from '#server/platform/outbox.ts';
import { conflict, notFound, requireCurrent } from '#server/platform/problem.ts';
import { findWebhook, presentDelivery, presentWebhook } from './queries.ts';
import { enqueue } from './queue.ts';
import { newSigningSecret } from './signature.ts';
import type { WebhookRow } from './tables.ts';
import { checkedSecretVariable, checkedUrl } from './target.ts';

const MOST_WEBHOOKS = 20;

/** Gives the place in the outbox at which the change took effect. */
async function recordChange(change: Change, id: string, action: string): Promise<OutboxCursor> {
  const record = await recordControlChange(change, { target: { type: 'webhook', id }, action });
  return { seq_no: record.seq_no, position: 0 };
}

export const addWebhook = command(
  'addWebhook',
  async (change, { body }) => {
    const { db, now, services } = change;
    const others = await db.selectFrom('webhooks').selectAll().execute();
    if (others.length >= MOST_WEBHOOKS)
      conflict('too_many_webhooks', `The limit is ${MOST_WEBHOOKS} webhooks. Remove one first.`);
    const { env } = services.options;
    const secret_variable = body.secret_variable ? checkedSecretVariable(env, body.secret_variable) : null;
    const id = await change.nextId('WH');
    const row: WebhookRow = {
      id,
      name: body.name.trim(),
      url: checkedUrl(services.settings, body.url),
      format: body.format,
      events: JSON.stringify(body.events),
      paused: 0,
      secret: secret_variable ? null : newSigningSecret(),
      secret_variable,
      signs_twice:
        others.find((other) => secret_variable && other.secret_variable === secret_variable)?.signs_twice ??
        1,
      created_at: now,
      row_version: 1,
      ...(await recordChange(change, id, 'add')),
    };
    await db.insertInto('webhooks').values(row).execute();
    return { webhook: presentWebhook(row), secret: row.secret };
  },
  { repeatAs: (first) => ({ ...first, secret: null }) },
);

export const changeWebhook = command('changeWebhook', async (change, { params, body }) => {
  const old = await findWebhook(change.db, params.id);
  requireCurrent(old, body);
  const paused = Number(body.paused ?? old.paused);
  const action = paused === old.paused ? 'edit' : paused ? 'pause' : 'resume';
  const present = await recordChange(change, old.id, action);
  const row: WebhookRow = {
    ...old,
    // What happened during a pause is not sent afterwards.
    ...(old.paused === 1 && present),
    name: body.name?.trim() ?? old.name,
    events: body.events ? JSON.stringify(body.events) : old.events,
    paused,
    row_version: old.row_version + 1,
  };
  await change.db.updateTable('webhooks').set(row).where('id', '=', old.id).execute();
  return presentWebhook(row);
});

export const removeWebhook = command('removeWebhook', async (change, { params, body }) => {
  const row = await findWebhook(change.db, params.id);
  requireCurrent(row, body);
  await change.db.deleteFrom('webhook_deliveries').where('webhook_id', '=', row.id).execute();
  await change.db.deleteFrom('webhooks').where('id', '=', row.id).execute();
  await recordChange(change, row.id, 'remove');
  return presentWebhook(row);
});

export const testWebhook = command('testWebhook', async (change, { params }) => {
  const webhook = await findWebhook(change.db, params.id);
  await recordChange(change, webhook.id, 'test');
  return enqueue(change, webhook, {
    type: 'test',
    timestamp: change.now,
    headline: 'A test from Countersign',
    title: webhook.name,
    actor: change.actor.name,
    link: await linkTo(change, '/control/webhooks'),
    references: {},
  });
});

export const retryDelivery = command('retryWebhookDelivery', async (change, { params }) => {
  const { db, now } = change;
  const delivery =
    (await db.selectFrom('webhook_deliveries').selectAll().where('id', '=', params.id).executeTakeFirst()) ??
    notFound('delivery', params.id);
  if (delivery.state !== 'failed') conflict('not_failed', `This delivery is ${delivery.state}, not failed.`);
  const again = { state: 'pending', due_at: now } as const;
  await db.updateTable('webhook_deliveries').set(again).where('id', '=', delivery.id).execute();
  await recordChange(change, delivery.webhook_id, 'retry');
  return presentDelivery({ ...delivery, ...again });
});
