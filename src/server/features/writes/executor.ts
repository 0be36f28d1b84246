import type { SelectQueryBuilder } from 'kysely';
import { readerFor, type Services } from '../../platform/context.ts';
import type { Job } from '../../platform/jobs.ts';
import type { Tables } from '../../platform/store/tables.ts';
import { isAbandoned } from './heartbeat.ts';
import { recover } from './reconcile.ts';
import type { WriteRow } from './tables.ts';
import { runWrite } from './write-path.ts';

const EVERY_SECONDS = 1;

function selectDue(services: Services): SelectQueryBuilder<Tables, 'writes', object> {
  const { db, now } = readerFor(services);
  return db
    .selectFrom('writes')
    .where('state', 'in', ['approved', 'running', 'unknown'])
    .where((row) => row('retry_at', '<=', now).or(row('retry_at', 'is', null).and('state', '!=', 'unknown')));
}

async function attend(services: Services, write: WriteRow): Promise<void> {
  if (write.state === 'approved' && write.alive_until === null) await runWrite(services, write);
  else if (isAbandoned(write)) await recover(services, write);
}

/** Runs approved writes and recovers abandoned ones: in order on each connector, and side by side across them. */
export const executor: Job = {
  name: 'run writes',
  everySeconds: EVERY_SECONDS,
  wakeOn: [
    'write.proposed',
    'write.reconciled',
    'gate.decided',
    'batch.decided',
    'kill_switch.changed',
    'case.resumed',
  ],
  async lanes(services) {
    const due = await selectDue(services).select('connector_id').distinct().execute();
    return due.map(({ connector_id }) => connector_id);
  },
  async run(services, connectorId) {
    const due = await selectDue(services)
      .selectAll()
      .where('connector_id', '=', connectorId)
      .orderBy('retry_at', (order) => order.asc().nullsFirst())
      .orderBy('proposed_seq')
      .execute();
    const nextRun = performance.now() + EVERY_SECONDS * 1000;
    for (const write of due) {
      if (services.closing.aborted) return;
      await attend(services, write).catch((err: unknown) =>
        services.log.error({ err, write: write.id }, 'a write could not be run'),
      );
      // Each of these may wait for a lock, and must not keep a newly approved write waiting behind them all.
      if (write.retry_at !== null && performance.now() > nextRun) return;
    }
  },
};
