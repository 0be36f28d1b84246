import type { SelectQueryBuilder } from 'kysely';
import { readerFor, type Services } from '#server/platform/context.ts';
import type { Job } from '#server/platform/jobs.ts';
import type { Tables } from '#server/platform/store/tables.ts';
import { isAbandoned } from './heartbeat.ts';
import { findWrite } from './queries.ts';
import { recover } from './reconcile.ts';
import type { WriteRow } from './tables.ts';
import { runWrite } from './write-path.ts';

function selectDue(services: Services): SelectQueryBuilder<Tables, 'writes', object> {
  const { db, now } = readerFor(services);
  return db
    .selectFrom('writes')
    .where('state', 'in', ['approved', 'running', 'unknown'])
    .where((row) => row('retry_at', '<=', now).or(row('retry_at', 'is', null).and('state', '!=', 'unknown')));
}

async function runOrRecover(services: Services, write: WriteRow): Promise<void> {
  if (write.state === 'approved' && write.alive_until === null) await runWrite(services, write);
  else if (isAbandoned(write)) await recover(services, write);
}

async function wasTriedInVain({ store }: Services, due: WriteRow): Promise<boolean> {
  if (due.retry_at === null) return false;
  const { retry_at } = await findWrite(store.db, due.id);
  return retry_at !== null && retry_at !== due.retry_at;
}

/** Runs approved writes and recovers abandoned ones: in order on each connector, and side by side across them. */
export const executor: Job = {
  name: 'run writes',
  everySeconds: 1,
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
    for (const write of due) {
      if (services.closing.aborted) return;
      await runOrRecover(services, write).catch((err: unknown) =>
        services.log.error({ err, write: write.id }, 'a write could not be run'),
      );
      // However many writes wait, a target in trouble gets one more try a run, and new writes come before the next.
      if (await wasTriedInVain(services, write)) return;
    }
  },
};
