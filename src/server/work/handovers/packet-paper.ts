import type { HandoverPacket, Paper } from '#generated/api.ts';
import type { Change, Veto } from '#server/platform/context.ts';
import { conflict } from '#server/platform/problem.ts';
import type { CaseRow } from '../cases/tables.ts';
import { storePaper } from '../papers/store-paper.ts';

/** The packet lives as a paper of the case that asked, with a version for each step, held to its contract. */
export function storePacket(
  change: Change,
  onCase: Pick<CaseRow, 'id' | 'module'>,
  handoverId: string,
  document: HandoverPacket,
): Promise<Paper> {
  const naming = { key: handoverId.toLowerCase(), title: `Handover ${handoverId}` };
  return storePaper(change, onCase, { ...naming, contract: 'handover-packet', document });
}

/** Otherwise the paper could say something other than what was asked for, accepted or reported. */
export const keepPacketsWhole: Veto = {
  to: ['paper.stored'],
  async check({ db }, { target, hashes, lineage: { case_id = '' }, versions }) {
    if (versions.contract !== 'handover-packet') return;
    const handover = await db
      .selectFrom('handovers')
      .select(['id', 'paper_hash'])
      .where('case_id', '=', case_id)
      .where('paper_id', '=', target.id)
      .executeTakeFirst();
    if (handover && handover.paper_hash !== hashes.paper)
      conflict(
        'paper_of_handover',
        `${target.id} is the record of ${handover.id}, and changes only with it. To ask for something else, withdraw it and hand over again.`,
      );
  },
};
