import type { Landed } from '#connectors/index.ts';
import { secondsAfter } from '#core/time/instant.ts';
import { withoutUnknownKeys } from '#core/writes/effect.ts';
import { storeEffect } from '#core/writes/stored-effect.ts';
import { readerFor, SYSTEM, type Change, type Reader, type Services } from '#server/platform/context.ts';
import { transact } from '#server/platform/transact.ts';
import { recordFinding, settleWrite, updateWrite } from './advance.ts';
import { movedAway } from './clearance.ts';
import { withRows } from './effects.ts';
import { isAbandoned } from './heartbeat.ts';
import type { Reported } from './point-of-no-return.ts';
import { contentsOf, findWrite, grantOf } from './queries.ts';
import { requeueInterrupted } from './requeue.ts';
import { runOf } from './start.ts';
import type { WriteRow } from './tables.ts';
import { hasMoved } from './target-identity.ts';

const ASK_AGAIN_S = 5;

export async function askWhatLanded(reader: Reader, write: WriteRow): Promise<Landed> {
  const run = await runOf(reader, write);
  if (!run || (await hasMoved(reader.services, write, run.connector)))
    return { answer: 'unknown', reason: movedAway(write) };
  return run.connector.whatLanded(run.operation);
}

/** Records that a write landed, with what it was about to commit. An earlier version kept only what was approved. */
export async function settleAsLanded(change: Change, write: WriteRow, reason: string): Promise<void> {
  const { db } = change;
  const asApproved = async (): Promise<Reported> => {
    const { changes, effect } = (await contentsOf(db, write.id)).packet;
    return { changes, result: effect && (await storeEffect(withoutUnknownKeys(await withRows(db, effect)))) };
  };
  const { receipt } = await grantOf(db, write.id);
  const reported = receipt === null ? await asApproved() : (JSON.parse(receipt) as Reported);
  await settleWrite(change, write, { state: 'committed', reason, ...reported });
}

/** Acts on the target's answer. An effect is never sent again unasked, since its first request may yet arrive. */
export async function reconcile(change: Change, write: WriteRow, landed: Landed): Promise<void> {
  if (landed.answer === 'all') {
    await recordFinding(change, write, 'what_landed', 'all');
    const reason = 'It was interrupted. The target shows that all of it landed.';
    return settleAsLanded(change, await updateWrite(change, write, { landed: 'all' }), reason);
  }
  if (landed.answer === 'none' && write.form !== 'E')
    return requeueInterrupted(change, await updateWrite(change, write, { landed: 'none' }));

  // The same answer again is no news, and must not outdate the page of a person who is settling it.
  if (write.state !== 'unknown' || write.landed !== landed.answer) {
    const outcome = { state: 'unknown', code: landed.answer, reason: landed.reason } as const;
    await settleWrite(change, await updateWrite(change, write, { landed: landed.answer }), outcome);
  }
  const retry_at = landed.askAgain ? secondsAfter(change.now, ASK_AGAIN_S) : null;
  await change.db.updateTable('writes').set({ retry_at }).where('id', '=', write.id).execute();
}

/**
 * For a write whose server has gone silent, which proves nothing about that server. Before its point of no return
 * the write is simply taken away. After it, only the target can tell.
 */
export async function recover(services: Services, silent: WriteRow): Promise<void> {
  const landed = silent.no_return_at === null ? undefined : await askWhatLanded(readerFor(services), silent);
  await transact(services, SYSTEM, async (change) => {
    const write = await findWrite(change.db, silent.id);
    if (write.row_version !== silent.row_version || !isAbandoned(write)) return;
    await (landed ? reconcile(change, write, landed) : requeueInterrupted(change, write));
  });
}
