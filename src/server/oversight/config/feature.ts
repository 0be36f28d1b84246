import type { ConfigChanges } from '#generated/api.ts';
import type { Feature } from '#server/platform/feature.ts';
import { command, query } from '#server/platform/handlers.ts';
import { transact } from '#server/platform/transact.ts';
import { applyConfig } from './apply-config.ts';
import { readConfig } from './read-config.ts';

/** Thrown to undo a transaction that was only a trial. */
class Trial extends Error {
  constructor(readonly outcome: ConfigChanges) {
    super('It was only a trial.');
  }
}

const preview = query('previewConfig', ({ services, actor }, { body }) =>
  transact(services, actor, async (change) => {
    throw new Trial(await applyConfig(change, body));
  }).catch((error: unknown) => (error instanceof Trial ? error.outcome : Promise.reject(error as Error))),
);

const apply = command('applyConfig', (change, { body }) => applyConfig(change, body), { isSecret: true });

export const feature: Feature = { handlers: [query('getConfig', readConfig), preview, apply] };
