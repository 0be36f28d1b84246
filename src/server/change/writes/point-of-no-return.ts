/**
 * A server can pause for any time, between any two instructions, so nothing that it knew at the start still holds.
 * Its write may commit only after one conditional change in the store. Until then, anyone may take the write away.
 */
import { setImmediate } from 'node:timers/promises';
import { Refused, TargetBusy, type Receipt } from '#connectors/index.ts';
import { storeEffect } from '#core/writes/stored-effect.ts';
import { SYSTEM, type Change, type Services } from '#server/platform/context.ts';
import { transact } from '#server/platform/transact.ts';
import { settleWrite, updateGrant, updateWrite, type Outcome } from './advance.ts';
import { movedAway, objectionTo } from './clearance.ts';
import { keepPages } from './effects.ts';
import { isHeldBy } from './heartbeat.ts';
import { findWrite, reasonToWait } from './queries.ts';
import { requeue } from './requeue.ts';
import { recordStart, type Run } from './start.ts';
import { isOtherTarget } from './target-identity.ts';

/** What a write changes if it commits. */
export type Reported = Pick<Outcome, 'changes' | 'result' | 'output' | 'reason'>;

async function pass(change: Change, run: Run, reported: Reported, transactionId?: string): Promise<boolean> {
  const write = await findWrite(change.db, run.write.id);
  if (!isHeldBy(write, run.write)) return false;
  if (await reasonToWait(change, write)) return requeue(change, write, 'held_up').then(() => false);
  const objection = await objectionTo(change, write, run.operation.packet);
  if (objection) return settleWrite(change, write, objection).then(() => false);

  const running = write.state === 'running' ? write : await recordStart(change, write);
  await updateWrite(change, running, { no_return_at: change.now });
  // Whoever finds later that it committed then knows its very keys and values.
  if (reported.result) await keepPages(change.db, reported.result);
  const receipt = JSON.stringify(withoutPages(reported));
  await updateGrant(change, write.id, {
    used_at: change.now,
    transaction_id: transactionId ?? null,
    receipt,
  });
  return true;
}

const withoutPages = ({ changes, result }: Reported): Reported => ({
  changes,
  result: result && { effect: result.effect, pages: [] },
});

/** Uses the grant up, or throws, so that the connector neither commits nor sends. */
export async function passPointOfNoReturn(
  services: Services,
  run: Run,
  { changes, effect, identity }: Receipt,
  transactionId?: string,
): Promise<Reported> {
  if (isOtherTarget(services, run.write, identity)) throw new Refused('not_granted', movedAway(run.write));
  const reported = { changes, result: effect && (await storeEffect(effect, setImmediate)) };
  const hasPassed = await transact(services, SYSTEM, (change) =>
    pass(change, run, reported, transactionId),
  ).catch((err: unknown) => {
    services.log.warn({ err, write: run.write.id }, 'a point of no return could not be recorded');
    throw new TargetBusy("Countersign's own database could not be written.");
  });
  if (!hasPassed) throw new Refused('not_granted', 'The write was taken away from this attempt.');
  return withoutPages(reported);
}
