import type { Reaction } from '#server/platform/context.ts';
import { HEADLINES, notify, settleNotices } from '#server/work/index.ts';
import { readGate } from './queries.ts';

export const tellOfGate: Reaction = {
  to: ['gate.decided', 'gate.expired', 'gate.superseded'],
  async react(change, { kind, target, action, lineage }) {
    if (kind === 'gate.superseded') return settleNotices(change, target.id);
    const [headline, tone] = HEADLINES[action.actual] ?? [];
    if (!headline || action.requested === 'withdraw' || lineage.gate_kind === 'write') return;
    const { id, title, case_id, requested_by, decisions } = await readGate(change, target.id);
    await notify(change, {
      to: [requested_by.id],
      about: id,
      title: `${headline}: ${title}`,
      text: decisions.at(-1)?.reason ?? undefined,
      tone,
      case_id,
      link: { path: `/gates/${id}`, label: 'Open the gate' },
    });
  },
};

/** Asking again under the same key deals with a refusal, just as revising does. */
export const followNewAsking: Reaction = {
  to: ['gate.opened'],
  async react(change, { target, lineage }) {
    if (lineage.gate_kind !== 'request') return;
    const earlier = await change.db
      .selectFrom('gates as asked')
      .innerJoin('gates', (join) =>
        join.onRef('gates.case_id', '=', 'asked.case_id').onRef('gates.key', '=', 'asked.key'),
      )
      .select('gates.id')
      .where('asked.id', '=', target.id)
      .execute();
    for (const { id } of earlier) await settleNotices(change, id);
  },
};
