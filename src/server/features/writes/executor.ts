import { readerFor, SYSTEM, type Change, type Services } from '../../platform/context.ts';
import type { Job } from '../../platform/jobs.ts';
import { transact } from '../../platform/transact.ts';
import { settleWrite } from './advance.ts';
import { isAbandoned, withHeartbeat } from './heartbeat.ts';
import { perform } from './perform.ts';
import { findWrite, holdUpOf } from './queries.ts';
import { askWhatLanded, reconcile } from './reconcile.ts';
import { startWrite, type Run } from './start.ts';
import type { WriteRow } from './tables.ts';

/** Ends one attempt, unless another server has ended it first. */
function endAttempt(
  services: Services,
  { id, attempts }: WriteRow,
  end: (change: Change, write: WriteRow) => Promise<void>,
): Promise<void> {
  return transact(services, SYSTEM, async (change) => {
    const write = await findWrite(change.db, id);
    if (write.state === 'running' && write.attempts === attempts) await end(change, write);
  });
}

async function recover(services: Services, interrupted: WriteRow): Promise<void> {
  const landed = await askWhatLanded(readerFor(services), interrupted);
  await endAttempt(services, interrupted, (change, write) => reconcile(change, write, landed));
}

async function execute(services: Services, run: Run): Promise<void> {
  const result = await perform(services, run);
  if (result.ok)
    return endAttempt(services, run.write, (change, write) =>
      settleWrite(change, write, { state: 'committed', ...result.value }),
    );

  // A retry can be refused because the attempt before it has landed after all.
  const isInDoubt =
    run.write.attempts > 1 && (await askWhatLanded(readerFor(services), run.write)).answer !== 'none';
  if (isInDoubt || result.refusal.code === 'outcome_unknown') return recover(services, run.write);
  return endAttempt(services, run.write, (change, write) =>
    settleWrite(change, write, { state: 'rolled_back', ...result.refusal }),
  );
}

async function attend(services: Services, write: WriteRow): Promise<void> {
  if (write.state === 'running') return isAbandoned(write) ? recover(services, write) : undefined;
  if (await holdUpOf(readerFor(services), write)) return;
  const run = await transact(services, SYSTEM, (change) => startWrite(change, write.id));
  if (run) await withHeartbeat(services, run.write, () => execute(services, run));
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
