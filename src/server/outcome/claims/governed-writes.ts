import { excerpt } from '#core/text/words.ts';
import { resultOf } from '#core/writes/effect.ts';
import { LANDED_STATES } from '#core/writes/states.ts';
import { targetOf } from '#core/writes/steps.ts';
import type { ClaimMutation, ClaimRemark, WritePacket, WriteState } from '#generated/api.ts';
import { contentsOf, writesOfCase, type WriteRow } from '#server/change/index.ts';
import type { Reaction } from '#server/platform/context.ts';
import type { Database } from '#server/platform/store/tables.ts';
import { LONGEST_TARGET } from './named-checks.ts';
import { recheckVerdict } from './verdicts.ts';
import { noteWrittenRows, overwritersOf } from './written-rows.ts';

export interface GovernedWrite {
  mutation: ClaimMutation;
  packet: WritePacket;
  target: Pick<WriteRow, 'target_hash' | 'target_identity'>;
  /** It has landed and has not been reverted, so the target should show it. */
  stands: boolean;
  remarks: ClaimRemark[];
}

export const WRITE_RECORDS = [
  'write.started',
  'write.committed',
  'write.rolled_back',
  'write.reconciled',
] as const;

export const isWriteId = (id: string): boolean => /^WR-\d+$/.test(id);

const timeOf = (write: WriteRow): string => write.settled_at ?? write.started_at ?? write.proposed_at;

async function remarksOn(db: Database, write: WriteRow, claimedAt: string): Promise<ClaimRemark[]> {
  const { id, state, reverted_by } = write;
  if (state === 'reverted')
    return [{ code: 'reverted', message: `${reverted_by} reverted ${id} after this claim was made.` }];
  if (state !== 'committed')
    return [{ code: 'unsettled', message: `It is not known yet whether ${id} has landed.` }];
  const remarks = (await overwritersOf(db, id)).map(({ write_id, case_id }): ClaimRemark => ({
    code: 'overwritten',
    message: `${write_id}, on ${case_id}, has since replaced values that ${id} set. The read-back expects the newer ones.`,
  }));
  for (const { table, why } of resultOf(await contentsOf(db, id)).unseen)
    remarks.push({
      code: 'not_checked',
      message: `What ${id} changed unseen in ${table} is not read back. ${why}`,
    });
  if (timeOf(write) > claimedAt)
    remarks.push({ code: 'later_write', message: `${id} ran after this claim was made.` });
  return remarks;
}

async function describe(db: Database, write: WriteRow, claimedAt: string): Promise<GovernedWrite> {
  const { packet } = await contentsOf(db, write.id);
  const targets = (packet.effect?.tables.map(({ table }) => table) ?? []).concat(
    packet.steps.flatMap(targetOf),
  );
  return {
    mutation: {
      id: write.id,
      kind: write.form === 'E' ? 'other' : 'state_write',
      target: excerpt(`${write.connector_id} ${[...new Set(targets)].join(', ')}`, LONGEST_TARGET),
      at: timeOf(write),
      governed: true,
      title: write.title,
    },
    packet,
    target: write,
    stands: write.state === 'committed',
    remarks: await remarksOn(db, write, claimedAt),
  };
}

/** The writes for which a claim made at `claimedAt` must answer: all that changed a target, or may have. */
export async function governedWrites(
  db: Database,
  caseId: string,
  claimedAt: string,
): Promise<GovernedWrite[]> {
  const counted: WriteState[] = [...LANDED_STATES, 'running', 'unknown'];
  const log = (await writesOfCase(db, caseId)).filter(({ state }) => counted.includes(state));
  const byId = new Map<string | null, WriteRow>(log.map((write) => [write.id, write]));
  // The revert of a revert makes the change again.
  const undoes = ({ reverts }: WriteRow): boolean => {
    const original = byId.get(reverts);
    return original !== undefined && !undoes(original);
  };
  const isCancelledOut = (write: WriteRow): boolean => {
    const revert = byId.get(write.reverted_by);
    if (undoes(write)) return write.state === 'committed' || write.state === 'reverted';
    return write.state === 'reverted' && revert !== undefined && timeOf(revert) <= claimedAt;
  };
  return Promise.all(
    log.filter((write) => !isCancelledOut(write)).map((write) => describe(db, write, claimedAt)),
  );
}

/** From the moment that a write starts, no verdict that it could touch is left standing. */
export const followWrites: Reaction = {
  to: WRITE_RECORDS,
  async react(change, { kind, seq_no, target, lineage: { case_id = '' } }) {
    const overwritten =
      kind === 'write.committed'
        ? await noteWrittenRows(change, { write_id: target.id, case_id, seq_no })
        : [];
    for (const caseId of new Set([case_id, ...overwritten])) await recheckVerdict(change, caseId);
  },
};
