import type { Webhook, WebhookDelivery, WebhookEvent } from '#generated/api.ts';
import { query } from '#server/platform/handlers.ts';
import { newestFirst } from '#server/platform/paging.ts';
import { notFound } from '#server/platform/problem.ts';
import type { Database } from '#server/platform/store/tables.ts';
import type { DeliveryRow, WebhookRow } from './tables.ts';

export function presentWebhook(row: WebhookRow): Webhook {
  const { id, name, format, secret_variable, created_at, row_version } = row;
  return {
    id,
    name,
    origin: new URL(row.url).origin,
    format,
    events: JSON.parse(row.events) as WebhookEvent[],
    paused: row.paused === 1,
    secret_variable,
    created_at,
    row_version,
  };
}

export function presentDelivery({ number, webhook_id, ...delivery }: DeliveryRow): WebhookDelivery {
  return delivery;
}

export async function findWebhook(db: Database, id: string): Promise<WebhookRow> {
  const row = await db.selectFrom('webhooks').selectAll().where('id', '=', id).executeTakeFirst();
  return row ?? notFound('webhook', id);
}

export const listWebhooks = query('listWebhooks', async ({ db }) => {
  const rows = await db.selectFrom('webhooks').selectAll().orderBy('created_at').orderBy('id').execute();
  return { items: rows.map(presentWebhook), next: null };
});

export const listDeliveries = query('listWebhookDeliveries', async ({ db }, { params, query: page }) => {
  await findWebhook(db, params.id);
  const select = db.selectFrom('webhook_deliveries').selectAll().where('webhook_id', '=', params.id);
  const { items, next } = await newestFirst(select, 'number', page);
  return { items: items.map(presentDelivery), next };
});
