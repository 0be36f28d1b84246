import type { Services } from '../../platform/context.ts';
import type { Job } from '../../platform/jobs.ts';
import { isAbandoned } from './heartbeat.ts';
import { recover } from './reconcile.ts';
import type { WriteRow } from './tables.ts';
import { runWrite } from './write-path.ts';

async function attend(services: Services, write: WriteRow): Promise<void> {
  if (write.state === 'approved') await runWrite(services, write);
  else if (isAbandoned(write)) await recover(services, write);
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
  async run(services) {
    const due = await services.store.db
      .selectFrom('writes')
      .selectAll()
      .where('state', 'in', ['approved', 'running'])
      .orderBy('proposed_seq')
      .execute();
    const inTurn = async (connectorId: string): Promise<void> => {
      for (const write of due.filter(({ connector_id }) => connector_id === connectorId)) {
        if (services.closing.aborted) return;
        await attend(services, write).catch((err: unknown) =>
          services.log.error({ err, write: write.id }, 'a write could not be run'),
        );
      }
    };
    await Promise.all([...new Set(due.map(({ connector_id }) => connector_id))].map(inTurn));
  },
};
