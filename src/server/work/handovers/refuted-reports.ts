import type { Reaction, Reader, Veto } from '#server/platform/context.ts';
import { conflict } from '#server/platform/problem.ts';
import { findCase } from '../cases/queries.ts';
import { handoversOfCase } from './queries.ts';
import { tellOfHandover } from './tell.ts';

/** A case is not done while it rests on a report of done whose claim is refuted, or has no verdict yet. */
export async function requireSoundReports(reader: Reader, caseId: string): Promise<void> {
  for (const { case: from, sub_case, sub_case_claim, packet } of await handoversOfCase(reader, caseId)) {
    if (from.id !== caseId || !sub_case || packet.completion?.result !== 'done') continue;
    if (sub_case_claim !== 'refuted' && sub_case_claim !== 'checking') continue;
    if ((await findCase(reader.db, sub_case.id)).state === 'cancelled') continue;
    const why =
      sub_case_claim === 'refuted'
        ? 'refuted. Have the work put right, or cancel that sub-case.'
        : 'still being checked.';
    conflict('sub_case_in_doubt', `${sub_case.id} reported that it was done, but its claim is ${why}`);
  }
}

/** Asking a customer to accept is held to the same, because accepting closes the case. */
export const holdClosingToReports: Veto = {
  to: ['case.closed', 'message.posted'],
  async check(reader, { kind, action, lineage: { case_id } }) {
    if (case_id && (kind === 'case.closed' || action.actual === 'customer_summary'))
      await requireSoundReports(reader, case_id);
  },
};

export const tellOfRefutedReport: Reaction = {
  to: ['claim.decided'],
  async react(change, { action, lineage: { case_id = '', previous_verdict } }) {
    if ((action.actual === 'refuted') === (previous_verdict === 'refuted')) return;
    for (const handover of await handoversOfCase(change, case_id)) {
      if (handover.sub_case?.id === case_id && handover.packet.completion?.result === 'done')
        await tellOfHandover(change, handover);
    }
  },
};
