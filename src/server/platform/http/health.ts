import type { FastifyInstance } from 'fastify';
import { OUTAGE_CAUSES } from '#core/service/outage.ts';
import type { Services } from '../context.ts';
import { Problem } from '../problem.ts';

/** At the root as well as under the prefix, since a probe often reaches the process directly. */
export function serveHealth(app: FastifyInstance, { options, readiness }: Services): void {
  for (const prefix of new Set(['', options.basePath])) {
    app.get(`${prefix}/healthz`, () => ({ ok: true }));
    app.get(`${prefix}/readyz`, async () => {
      const outage = await readiness.outage();
      if (outage) throw new Problem(503, 'store_unavailable', OUTAGE_CAUSES[outage]);
      return { ok: true };
    });
  }
}
