import type { GateSummary } from '#generated/api.ts';
import { onRetirement } from '#server/people/index.ts';
import type { Change, Reaction } from '#server/platform/context.ts';
import { sweep } from '#server/platform/sweep.ts';
import { advanceGate } from './advance-gate.ts';
import { presentGates } from './queries.ts';

/** Ends an open gate undecided. `why` is the cause, when it was not simply time. */
export async function expireGate(change: Change, gate: GateSummary, why?: string): Promise<void> {
  const expires_at = gate.expires_at < change.now ? gate.expires_at : change.now;
  await advanceGate(
    change,
    gate,
    { state: 'expired', expires_at, end_reason: why ?? null },
    {
      kind: 'gate.expired',
      action: { requested: why ? 'withdraw' : 'expire', actual: 'expired' },
      card: {
        kind: 'decision',
        payload: { gate_id: gate.id, title: gate.title, state: 'expired', reason: why },
      },
      event: 'gate.withdrawn',
    },
  );
}

export const expireOverdueGates = sweep(
  'expire gates',
  async (reader) => {
    const overdue = reader.db
      .selectFrom('gates')
      .selectAll()
      .where('state', '=', 'open')
      .where('expires_at', '<=', reader.now);
    return presentGates(reader, await overdue.limit(100).execute());
  },
  expireGate,
);

async function withdrawOpenGates(
  change: Change,
  column: 'case_id' | 'requested_by',
  id: string,
  why: string,
): Promise<void> {
  const open = await change.db
    .selectFrom('gates')
    .selectAll()
    .where(column, '=', id)
    .where('state', '=', 'open')
    .execute();
  for (const gate of await presentGates(change, open))
    await expireGate(change, gate, gate.state === 'open' ? why : undefined);
}

export const withdrawGatesOfEndedCase: Reaction = {
  to: ['case.closed', 'case.cancelled'],
  react: (change, { kind, target }) =>
    withdrawOpenGates(
      change,
      'case_id',
      target.id,
      `Its case was ${kind === 'case.closed' ? 'closed' : 'cancelled'}.`,
    ),
};

export const withdrawGatesOfRetiredAgent = onRetirement((change, agentId, why) =>
  withdrawOpenGates(change, 'requested_by', agentId, why),
);
