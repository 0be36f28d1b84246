import type { Feature } from '#server/platform/feature.ts';
import { addWebhook, changeWebhook, removeWebhook, retryDelivery, testWebhook } from './commands.ts';
import { listDeliveries, listWebhooks } from './queries.ts';
import { forgetOldDeliveries, queueDeliveries } from './queue.ts';
import { sendDeliveries } from './send.ts';
import { migrations } from './tables.ts';

export const feature: Feature = {
  migrations,
  handlers: [
    listWebhooks,
    listDeliveries,
    addWebhook,
    changeWebhook,
    removeWebhook,
    testWebhook,
    retryDelivery,
  ],
  jobs: [queueDeliveries, sendDeliveries, forgetOldDeliveries],
};
