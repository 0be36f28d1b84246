import type { Handover, HandoverPacket, HandoverState, LedgerRecord } from '#generated/api.ts';
import type { Change } from '#server/platform/context.ts';
import { updateRow } from '#server/platform/store/rows.ts';
import { recordOnCase } from '../cases/cards.ts';
import { updateInboxItem } from '../inbox/items.ts';
import { storePacket } from './packet-paper.ts';
import { readHandover } from './queries.ts';
import { tellOfHandover } from './tell.ts';

interface Step {
  state: HandoverState;
  /** The verb that was asked for. */
  requested: string;
  /** What the packet grows by. A part given as undefined is taken out. */
  adds?: Pick<HandoverPacket, 'response' | 'completion'>;
  subCase?: Handover['sub_case'];
  reason?: string;
  counts?: LedgerRecord['counts'];
  /** Nobody chose this step: one of the cases ended. Reopening that case undoes it. */
  withCase?: boolean;
}

/** The one way in which a handover changes: its row, its paper, its Inbox items, and a card on both cases. */
export async function advanceHandover(change: Change, handover: Handover, step: Step): Promise<void> {
  const { id } = handover;
  const { state, requested, adds, subCase = handover.sub_case, reason, counts, withCase } = step;
  const { completion, ...agreed } = { ...handover.packet, ...adds };
  const packet = { ...agreed, ...(completion && { completion }) };
  const { hash } = adds ? await storePacket(change, handover.case, id, packet) : handover.paper;

  const payload = {
    handover_id: id,
    state,
    reason,
    ...(requested === 'restore' && { restored: true }),
    ...(state === 'completed' && { paper: { ...handover.paper, hash } }),
  };
  const card = { kind: 'sub_case', payload } as const;
  const shared = { target: { type: 'handover', id }, action: { requested, actual: state }, card };
  const event = { kind: 'handover.changed', handover_id: id } as const;
  await recordOnCase(change, handover.case, {
    ...shared,
    kind: state === 'completed' ? 'handover.completed' : 'handover.answered',
    lineage: { to_module: packet.request.to_module, ...(subCase && { sub_case_id: subCase.id }) },
    counts,
    hashes: { artefact: handover.artefact_hash, packet: hash },
    event,
    alsoTo: ['gates:engineer'],
  });
  // The sub-case's record is a plain notice, so that the ledger counts each step once.
  if (subCase) await recordOnCase(change, subCase, { ...shared, kind: 'message.posted', event });

  const row_version = handover.row_version + 1;
  await updateRow(change.db, 'handovers', id, {
    state,
    row_version,
    paper_hash: hash,
    sub_case_id: subCase?.id,
    ended_with_case: withCase ? 1 : 0,
  });
  await updateInboxItem(change, id, { state: state === 'requested' ? 'waiting' : 'settled', row_version });
  await tellOfHandover(change, await readHandover(change, id), reason);
}
