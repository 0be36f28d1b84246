import type { WebhookDelivery, WebhookFormat } from '#generated/api.ts';
import type { Migrations } from '#server/platform/store/migrate.ts';

export interface WebhookRow {
  id: string;
  name: string;
  url: string;
  format: WebhookFormat;
  events: string;
  paused: number;
  /** Exactly one of these two is set. */
  secret: string | null;
  secret_variable: string | null;
  /** 0 where a receiver may expect the one signature that the first release sent. */
  signs_twice: number;
  /** The last event of the outbox that was looked at for this webhook. */
  seq_no: number;
  position: number;
  created_at: string;
  row_version: number;
}

export interface DeliveryRow extends WebhookDelivery {
  number: number;
  webhook_id: string;
}

declare module '#server/platform/store/tables.ts' {
  interface Tables {
    webhooks: WebhookRow;
    webhook_deliveries: DeliveryRow;
  }
}

export const migrations: Migrations = {
  '0101-webhooks': [
    `create table webhooks (
    id text primary key, name text not null, url text not null, format text not null, events text not null,
    paused integer not null, secret text, secret_variable text, seq_no bigint not null, position integer not null,
    created_at text not null, row_version integer not null)`,
    `create table webhook_deliveries (
    id text primary key, number bigint not null, webhook_id text not null references webhooks (id),
    event text not null, body text not null, state text not null, attempts integer not null, outcome text,
    created_at text not null, due_at text)`,
    `create index deliveries_by_webhook on webhook_deliveries (webhook_id, number)`,
    `create index deliveries_due on webhook_deliveries (webhook_id, due_at)`,
    `create index deliveries_by_age on webhook_deliveries (created_at)`,
  ],
  '0231-two-signatures': [`alter table webhooks add column signs_twice integer not null default 0`],
};
