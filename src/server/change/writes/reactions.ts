import { approvalsOf } from '#core/review/gate-rules.ts';
import { hashPacket } from '#core/writes/packet.ts';
import { PENDING_STATES, WAITING_STATES } from '#core/writes/states.ts';
import type { Gate, WriteGatePacket } from '#generated/api.ts';
import { expireGate, readGate } from '#server/approval/index.ts';
import { onRetirement } from '#server/people/index.ts';
import type { Change, Reaction, Veto } from '#server/platform/context.ts';
import { conflict } from '#server/platform/problem.ts';
import { refreshBatch } from '../batches/hold.ts';
import { stopCovering } from '../kill-switch/stops.ts';
import { grantWrite, settleWrite, type Outcome } from './advance.ts';
import { findWrite } from './queries.ts';
import { requeue } from './requeue.ts';
import type { WriteRow } from './tables.ts';

function outcomeOf({ id, state, decisions, superseded_by, end_reason }: Gate): Outcome {
  const last = decisions.at(-1);
  if (state === 'rejected' || state === 'changes_requested')
    return { state, reason: `${last?.by.name}: ${last?.reason}` };
  if (state === 'superseded')
    return { state: 'withdrawn', code: state, reason: `${superseded_by} revises it.` };
  return { state: 'withdrawn', code: state, reason: end_reason ?? `${id} expired undecided.` };
}

/** The grant is for the bytes that the approvers read, and not for whatever the write's own row says. */
export const followGate: Reaction = {
  to: ['gate.decided', 'gate.expired', 'gate.superseded'],
  async react(change, { target, lineage }) {
    if (lineage.gate_kind !== 'write') return;
    const gate = await readGate(change, target.id);
    const shown = gate.packet as WriteGatePacket;
    const write = await findWrite(change.db, shown.write_id);
    if (gate.state === 'open' || write.state !== 'gated') return;
    if (gate.state !== 'approved') return settleWrite(change, write, outcomeOf(gate));
    await grantWrite(change, write, {
      source: 'gate',
      packet_hash: hashPacket(shown.write),
      approvals: approvalsOf(gate),
    });
  },
};

/** A stop takes every covered write away from its server, unless it is past its point of no return. */
export const takeBackFromStopped: Reaction = {
  to: ['kill_switch.changed'],
  async react(change) {
    const underWay = await change.db
      .selectFrom('writes')
      .selectAll()
      .where('state', 'in', ['approved', 'running'])
      .where('alive_until', 'is not', null)
      .where('no_return_at', 'is', null)
      .execute();
    for (const write of underWay) {
      const stop = await stopCovering(change, write);
      if (!stop) continue;
      const reason = `${stop.id} ended its lease: ${stop.reason}`;
      if (write.form === 'B' && write.state === 'running')
        await settleWrite(change, write, { state: 'rolled_back', code: 'stopped', reason });
      else await requeue(change, write, 'stopped');
    }
  },
};

/** A write that is past its point of no return is left to end. */
async function withdrawWaiting(
  change: Change,
  column: 'case_id' | 'shape_id' | 'proposed_by',
  id: string,
  reason: string,
): Promise<void> {
  const waiting = await change.db
    .selectFrom('writes')
    .selectAll()
    .where(column, '=', id)
    .where('state', 'in', [...WAITING_STATES, 'running'])
    .where('no_return_at', 'is', null)
    .execute();
  for (const write of waiting) await withdrawWrite(change, write, reason);
}

export async function withdrawWrite(change: Change, write: WriteRow, reason: string): Promise<void> {
  await settleWrite(change, write, { state: 'withdrawn', reason });
  if (write.state === 'held' && write.batch_id) await refreshBatch(change, write.batch_id);
  const gate = write.gate_id === null ? undefined : await readGate(change, write.gate_id);
  if (gate?.state === 'open') await expireGate(change, gate, reason);
}

export const withdrawFromEndedCase: Reaction = {
  to: ['case.closed', 'case.cancelled'],
  react: (change, { kind, target }) =>
    withdrawWaiting(
      change,
      'case_id',
      target.id,
      `Its case was ${kind === 'case.closed' ? 'closed' : 'cancelled'}.`,
    ),
};

export const withdrawFromRevokedShape: Reaction = {
  to: ['shape.revoked'],
  react: (change, { target }) => withdrawWaiting(change, 'shape_id', target.id, 'Its shape was revoked.'),
};

export const withdrawFromRetiredAgent = onRetirement((change, agentId, why) =>
  withdrawWaiting(change, 'proposed_by', agentId, why),
);

/** Closing says that the work is accounted for. Cancelling does not, and stays possible. */
export const keepOpenWhileInDoubt: Veto = {
  to: ['case.closed'],
  async check({ db }, { target }) {
    const unsettled = db
      .selectFrom('writes')
      .select('id')
      .where('case_id', '=', target.id)
      .where('state', 'in', ['running', 'unknown']);
    const write = await unsettled.executeTakeFirst();
    if (write) conflict('write_unsettled', `Nobody knows yet what became of ${write.id}. Settle that first.`);
  },
};

export const keepConnectorInUse: Veto = {
  to: ['control.changed'],
  async check({ db }, { target, action }) {
    if (target.type !== 'connector' || action.actual !== 'remove') return;
    const pending = db
      .selectFrom('writes')
      .select('id')
      .where('connector_id', '=', target.id)
      .where('state', 'in', PENDING_STATES);
    const write = await pending.executeTakeFirst();
    if (write)
      conflict(
        'connector_in_use',
        `${write.id} still waits to run on ${target.id}. Have it decided or settled first.`,
      );
  },
};
