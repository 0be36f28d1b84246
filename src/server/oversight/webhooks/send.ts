import { STATUS_CODES } from 'node:http';
import { secondsAfter } from '#core/time/instant.ts';
import { readerFor, type Reader, type Services } from '#server/platform/context.ts';
import type { Job } from '#server/platform/jobs.ts';
import { updateRow } from '#server/platform/store/rows.ts';
import { signedHeaders } from './signature.ts';
import type { DeliveryRow, WebhookRow } from './tables.ts';
import { isAllowedHost } from './target.ts';

const TIMEOUT_S = 10;
/** If the server that took a delivery has not reported by then, it has died, and another may send it. */
const LEASE_S = 60;
const RETRY_AFTER_S = [10, 60, 300, 1800, 7200, 21_600, 43_200];
const MOST_AT_ONCE = 10;

interface Attempt {
  webhook: WebhookRow;
  delivery: DeliveryRow;
}

interface Result {
  delivered: boolean;
  outcome: string;
}

/** Some for each webhook, so that the backlog of one that is down does not starve the others. */
async function findDue({ db, now }: Reader): Promise<Attempt[]> {
  const due: Attempt[] = [];
  for (const webhook of await db.selectFrom('webhooks').selectAll().execute()) {
    const deliveries = await db
      .selectFrom('webhook_deliveries')
      .selectAll()
      .where('webhook_id', '=', webhook.id)
      .where('due_at', '<=', now)
      .$if(webhook.paused === 1, (all) => all.where('event', '=', 'test'))
      .orderBy('due_at')
      .limit(MOST_AT_ONCE)
      .execute();
    due.push(...deliveries.map((delivery) => ({ webhook, delivery })));
  }
  return due;
}

/** Writers take turns on every store, so only one server finds a delivery due. */
function takeDue(services: Services): Promise<Attempt[]> {
  return services.store.write(async (db) => {
    const reader = { ...readerFor(services), db };
    const due = await findDue(reader);
    for (const { delivery } of due) {
      await updateRow(db, 'webhook_deliveries', delivery.id, { due_at: secondsAfter(reader.now, LEASE_S) });
    }
    return due;
  });
}

async function post(services: Services, { webhook, delivery: { id, body } }: Attempt): Promise<Result> {
  const { env } = services.options;
  const secret = webhook.secret ?? env[webhook.secret_variable ?? '']?.trim();
  if (!secret) return { delivered: false, outcome: `Not sent: ${webhook.secret_variable} is not set` };
  if (!isAllowedHost(services.settings, webhook.url))
    return { delivered: false, outcome: 'Not sent: the host is not in COUNTERSIGN_WEBHOOK_HOSTS' };
  try {
    const response = await fetch(webhook.url, {
      method: 'POST',
      body,
      headers: {
        'Content-Type': 'application/json',
        ...signedHeaders(secret, {
          id,
          body,
          at: readerFor(services).now,
          alsoAsBase64: webhook.signs_twice === 1,
        }),
      },
      // Neither followed nor read, so that a webhook cannot be used to look into the server's network.
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_S * 1000),
    });
    await response.body?.cancel();
    return {
      delivered: response.ok,
      outcome: `${response.status} ${STATUS_CODES[response.status] ?? ''}`.trim(),
    };
  } catch (error) {
    // The code alone: a message can quote the address, which may be a secret.
    const { name, cause } = error as Error & { cause?: { code?: string } };
    const outcome =
      name === 'TimeoutError' ? `No answer in ${TIMEOUT_S} s` : `Could not connect (${cause?.code ?? name})`;
    return { delivered: false, outcome };
  }
}

async function attempt(services: Services, due: Attempt): Promise<void> {
  const { id, event, attempts } = due.delivery;
  const { delivered, outcome } = await post(services, due);
  const wait = delivered || event === 'test' ? undefined : RETRY_AFTER_S[attempts];
  const due_at = wait === undefined ? null : secondsAfter(readerFor(services).now, wait);
  const state = delivered ? 'delivered' : due_at ? 'pending' : 'failed';
  await services.store.write((db) =>
    db
      .updateTable('webhook_deliveries')
      .set({ state, outcome, due_at, attempts: attempts + 1 })
      .where('id', '=', id)
      .where('state', '=', 'pending')
      .execute(),
  );
}

export const sendDeliveries: Job = {
  name: 'send webhook deliveries',
  everySeconds: 1,
  wakeOn: ['control.changed'],
  async run(services) {
    while (!services.closing.aborted && (await findDue(readerFor(services))).length > 0)
      await Promise.all((await takeDue(services)).map((due) => attempt(services, due)));
  },
};
