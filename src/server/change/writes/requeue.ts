import type { Refusal } from '#connectors/index.ts';
import { secondsAfter } from '#core/time/instant.ts';
import type { Change } from '#server/platform/context.ts';
import { updateInboxItem } from '#server/work/index.ts';
import { approvalEnd, recordFinding, settleWrite, updateGrant, updateWrite } from './advance.ts';
import { contentsOf } from './queries.ts';
import type { WriteRow } from './tables.ts';

const MOST_INTERRUPTIONS = 3;
const LONGEST_BACK_OFF_S = 30;

/** For the ledger: each reason, with the question that it answers. */
const REASONS = {
  none: 'what_landed',
  retry: 'resolve',
  stopped: 'write',
  held_up: 'write',
  waiting: 'write',
};

/** Nothing landed, so the grant is still unspent. The write meets every check again before it runs. */
export async function requeue(
  change: Change,
  write: WriteRow,
  why: keyof typeof REASONS,
  more: Partial<WriteRow> = {},
): Promise<void> {
  await updateGrant(change, write.id, { used_at: null, transaction_id: null, receipt: null });
  const { row_version } = await updateWrite(change, write, {
    state: 'approved',
    reason: null,
    alive_until: null,
    no_return_at: null,
    retry_at: null,
    ...more,
  });
  if (write.state === 'approved') return;
  await recordFinding(change, write, REASONS[why], why);
  await updateInboxItem(change, write.id, { state: 'settled', row_version });
}

/** For an attempt that was cut off and left nothing. A write that brings its server down must not do so for ever. */
export function requeueInterrupted(change: Change, write: WriteRow): Promise<void> {
  const interruptions = write.interruptions + 1;
  if (interruptions < MOST_INTERRUPTIONS) return requeue(change, write, 'none', { interruptions });
  const reason = `It was interrupted ${MOST_INTERRUPTIONS} times, and none of it landed.`;
  return settleWrite(change, write, { state: 'rolled_back', code: 'interrupted', reason });
}

/** The target could not be reached or was locked. The write is tried again, less and less often. */
export async function waitForTarget(
  change: Change,
  write: WriteRow,
  { code, reason }: Pick<Refusal, 'code' | 'reason'>,
): Promise<void> {
  const { expires_at } = (await contentsOf(change.db, write.id)).packet.shape;
  const [waits_until] = [write.waits_until ?? approvalEnd(change), secondsAfter(expires_at, 0)].sort();
  const cause = code === 'unreachable' ? 'cannot be reached' : 'is busy';
  await requeue(change, write, 'waiting', {
    waits_for: `${write.connector_id} ${cause}: ${reason.replace(/\.?$/, '.')}`,
    waits_until,
    retry_at: secondsAfter(change.now, Math.min(2 ** (write.attempts - 1), LONGEST_BACK_OFF_S)),
  });
}
