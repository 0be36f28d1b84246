import { hasEnded } from '#core/cases/case-rules.ts';
import type { Handover } from '#generated/api.ts';
import type { Change, Reaction } from '#server/platform/context.ts';
import { findCase } from '../cases/queries.ts';
import { advanceHandover } from './advance.ts';
import { handoversOfCase } from './queries.ts';

async function isOwedAgain({ db, now }: Change, handover: Handover, reopenedId: string): Promise<boolean> {
  const { id, state, case: from, sub_case, packet } = handover;
  for (const side of [from, sub_case])
    if (side && hasEnded((await findCase(db, side.id)).state)) return false;
  if (!sub_case && Date.parse(packet.request.expires_at) <= Date.parse(now)) return false;
  if (state === 'completed' && sub_case?.id === reopenedId) return true;
  const row = await db
    .selectFrom('handovers')
    .select('ended_with_case')
    .where('id', '=', id)
    .executeTakeFirst();
  return row?.ended_with_case === 1;
}

/** Reopening undoes what ending the case did to its handovers. A sub-case that reopens owes a new report. */
export const restoreHandoversOfReopenedCase: Reaction = {
  to: ['case.reopened'],
  async react(change, { target }) {
    for (const handover of await handoversOfCase(change, target.id)) {
      if (!(await isOwedAgain(change, handover, target.id))) continue;
      await advanceHandover(change, handover, {
        state: handover.sub_case ? 'accepted' : 'requested',
        requested: 'restore',
        reason: `${target.id} was reopened.`,
        ...(handover.packet.completion && { adds: { completion: undefined } }),
      });
    }
  },
};
