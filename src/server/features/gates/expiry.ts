import type { GateSummary } from '../../../generated/api.ts';
import type { Change } from '../../platform/context.ts';
import type { Reaction } from '../../platform/feature.ts';
import { sweep } from '../../platform/sweep.ts';
import { advanceGate } from './advance-gate.ts';
import { presentGates } from './queries.ts';

/** Ends an open gate undecided. `why` is for the stream, when it was not simply time. */
export async function expireGate(change: Change, gate: GateSummary, why?: string): Promise<void> {
  const expires_at = gate.expires_at < change.now ? gate.expires_at : change.now;
  await advanceGate(
    change,
    gate,
    { state: 'expired', expires_at },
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

export const withdrawGatesOfEndedCase: Reaction = {
  to: ['case.closed', 'case.cancelled'],
  async react(change, { target }) {
    const open = await change.db
      .selectFrom('gates')
      .selectAll()
      .where('case_id', '=', target.id)
      .where('state', '=', 'open')
      .execute();
    for (const gate of await presentGates(change, open))
      await expireGate(change, gate, 'Its case ended first.');
  },
};
