import type { FastifyInstance } from 'fastify';
import type { Services } from '../context.ts';
import { ledgerHead } from '../ledger.ts';

/** At the root as well as under the prefix, since a probe often reaches the process directly. */
export function serveHealth(app: FastifyInstance, { options, store }: Services): void {
  for (const prefix of new Set(['', options.basePath])) {
    app.get(`${prefix}/healthz`, () => ({ ok: true }));
    app.get(`${prefix}/readyz`, async () => ({ ok: Boolean(await ledgerHead(store.db)) }));
  }
}
