import { isUnderWay } from '#core/cases/handover-rules.ts';
import type { Handover, HandoverReport } from '#generated/api.ts';
import { onRetirement } from '#server/people/index.ts';
import type { Change, Reaction, Veto } from '#server/platform/context.ts';
import { conflict } from '#server/platform/problem.ts';
import { sweep } from '#server/platform/sweep.ts';
import { settleNotices } from '../inbox/notices.ts';
import { advanceHandover } from './advance.ts';
import { handoversOfCase, presentHandover } from './queries.ts';
import { caseToTell } from './tell.ts';

export async function completeHandover(
  change: Change,
  handover: Handover,
  { changes = [], ...report }: Omit<HandoverReport, 'row_version'>,
  withCase = false,
): Promise<void> {
  const completion = {
    ...report,
    changes: changes.map(({ text, write_ids = [] }) => ({ text, write_ids })),
    at: change.now,
  };
  await advanceHandover(change, handover, {
    state: 'completed',
    requested: 'complete',
    adds: { completion },
    withCase,
    counts: { asked: report.done_means.length, met: report.done_means.filter(({ met }) => met).length },
  });
}

export function withdrawHandover(
  change: Change,
  handover: Handover,
  reason: string,
  withCase = false,
): Promise<void> {
  return advanceHandover(change, handover, { state: 'withdrawn', requested: 'withdraw', reason, withCase });
}

export const expireUnansweredHandovers = sweep(
  'expire handovers',
  ({ db, now }) =>
    db
      .selectFrom('handovers')
      .selectAll()
      .where('state', '=', 'requested')
      .where('expires_at', '<=', now)
      .limit(100)
      .execute(),
  async (change, row) =>
    advanceHandover(change, await presentHandover(change, row), {
      state: 'expired',
      requested: 'expire',
      adds: { response: { decision: 'expired', at: row.expires_at } },
    }),
);

function failureOf({ packet, sub_case }: Handover): Omit<HandoverReport, 'row_version'> {
  return {
    result: 'failed',
    summary: `${sub_case?.id} was cancelled before it reported back.`,
    proof_level: 'stated',
    revert_path: `Not reported. See ${sub_case?.id} for anything that it had changed.`,
    done_means: packet.request.done_means.map(({ id }) => ({ id, met: false })),
  };
}

/** Closing must settle accepted work first. Cancelling settles it. */
export const keepOpenWhileHandedOver: Veto = {
  to: ['case.closed'],
  async check(reader, { target }) {
    const owed = (await handoversOfCase(reader, target.id)).find(({ state }) => state === 'accepted');
    if (!owed) return;
    conflict(
      'handover_under_way',
      owed.sub_case?.id === target.id
        ? `${owed.case.id} is waiting for this work. Report back on ${owed.id} first.`
        : `${owed.sub_case?.id} has not reported back. Wait for it, or withdraw ${owed.id} first.`,
    );
  },
};

export const withdrawHandoversOfRetiredAgent = onRetirement(async (change, agentId, why) => {
  const asked = change.db
    .selectFrom('handovers')
    .selectAll()
    .where('state', '=', 'requested')
    .where('requested_by', '=', agentId);
  for (const row of await asked.execute())
    await withdrawHandover(change, await presentHandover(change, row), why);
});

/** Neither side can end and leave the other waiting. */
export const settleHandoversOfEndedCase: Reaction = {
  to: ['case.closed', 'case.cancelled'],
  async react(change, { target }) {
    for (const handover of await handoversOfCase(change, target.id)) {
      const { id, state, sub_case } = handover;
      if (!isUnderWay(state)) {
        if (caseToTell(handover).id === target.id) await settleNotices(change, id);
        continue;
      }
      const isSubCase = sub_case?.id === target.id;
      if (isSubCase) await completeHandover(change, handover, failureOf(handover), true);
      else await withdrawHandover(change, handover, 'The case that asked has ended.', true);
    }
  },
};
