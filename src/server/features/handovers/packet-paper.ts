import type { HandoverPacket, Paper } from '../../../generated/api.ts';
import type { Change } from '../../platform/context.ts';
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
