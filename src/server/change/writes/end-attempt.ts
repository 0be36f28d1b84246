import { setTimeout } from 'node:timers/promises';
import { mayPass, type Refusal, type Result } from '#connectors/result.ts';
import { LANDED_STATES } from '#core/writes/states.ts';
import { readerFor, SYSTEM, type Change, type Services } from '#server/platform/context.ts';
import { outageOf } from '#server/platform/store/outage.ts';
import { transact } from '#server/platform/transact.ts';
import { recordFinding, settleWrite, updateWrite } from './advance.ts';
import { isHeldBy } from './heartbeat.ts';
import type { Reported } from './point-of-no-return.ts';
import { findWrite } from './queries.ts';
import { askWhatLanded, reconcile } from './reconcile.ts';
import { waitForTarget } from './requeue.ts';
import type { WriteRow } from './tables.ts';

const STORE_RETRY_MS = 1000;

/** This server may be the only one that knows, so it keeps the news until the store is back. */
async function recordOnceStoreIsUp(
  services: Services,
  record: (change: Change) => Promise<void>,
): Promise<void> {
  for (;;) {
    try {
      return await transact(services, SYSTEM, record);
    } catch (error) {
      if (!outageOf(error) || services.closing.aborted) throw error;
      await setTimeout(STORE_RETRY_MS);
    }
  }
}

/** Others may have given it up for lost, but nobody has ended it or tried again. */
const isStillOpen = (write: WriteRow, attempt: WriteRow): boolean =>
  isHeldBy(write, attempt) || (write.state === 'unknown' && write.attempts === attempt.attempts);

/** It landed, whatever has been said of it meanwhile. */
async function recordLanded(change: Change, attempt: WriteRow, reported: Reported): Promise<void> {
  const write = await findWrite(change.db, attempt.id);
  if (isHeldBy(write, attempt)) return settleWrite(change, write, { state: 'committed', ...reported });
  await recordFinding(change, write, 'late_result', 'all');
  if (LANDED_STATES.some((state) => state === write.state)) return;
  const reason = 'Its server went silent, and has since reported that all of it landed.';
  await settleWrite(change, await updateWrite(change, write, { landed: 'all' }), {
    state: 'committed',
    reason,
    ...reported,
  });
}

async function recordRefused(change: Change, attempt: WriteRow, refusal: Refusal): Promise<void> {
  const write = await findWrite(change.db, attempt.id);
  if (isStillOpen(write, attempt))
    return mayPass(refusal)
      ? waitForTarget(change, write, refusal)
      : settleWrite(change, write, { state: 'rolled_back', ...refusal });
  if (write.state !== 'committed' || write.attempts !== attempt.attempts || write.landed === 'all') return;
  const reason = `A person recorded it as landed, but its server has since reported otherwise: ${refusal.reason}`;
  await settleWrite(change, write, { state: 'unknown', code: 'late_result', reason });
}

/** Records how an attempt ended, however late. Where that is in doubt, the target is asked. */
export async function endAttempt(
  services: Services,
  attempt: WriteRow,
  performed: Result<Reported>,
): Promise<void> {
  if (performed.ok)
    return recordOnceStoreIsUp(services, (change) => recordLanded(change, attempt, performed.value));

  const { refusal } = performed;
  const isLost = refusal.code === 'outcome_unknown';
  // A request that is sent again can be refused because the first one has arrived after all.
  const isRepeat = attempt.form === 'E' && attempt.landed !== null && refusal.code === 'rejected';
  const landed = isLost || isRepeat ? await askWhatLanded(readerFor(services), attempt) : undefined;
  await recordOnceStoreIsUp(services, async (change) => {
    if (!landed || (isRepeat && landed.answer === 'none')) return recordRefused(change, attempt, refusal);
    const write = await findWrite(change.db, attempt.id);
    const wasGivenUp = write.state === 'rolled_back' && write.attempts === attempt.attempts;
    if (isStillOpen(write, attempt) || (wasGivenUp && landed.answer === 'all'))
      await reconcile(
        change,
        write,
        landed.answer === 'unknown' && isLost && attempt.form === 'E'
          ? { ...landed, reason: `${landed.reason} ${refusal.reason}` }
          : landed,
      );
  });
}
