import type { ClaimMutation, ClaimRemark, WritePacket } from '../../../generated/api.ts';
import type { Reaction } from '../../platform/feature.ts';
import type { Database } from '../../platform/store/tables.ts';
import { doubtVerdict } from './verdicts.ts';

export interface GovernedWrite {
  mutation: ClaimMutation;
  packet: WritePacket;
  targetHash: string;
  /** It has landed and has not been reverted, so the target should show it. */
  stands: boolean;
  remarks: ClaimRemark[];
}

export const WRITE_RECORDS = [
  'write.started',
  'write.committed',
  'write.rolled_back',
  'write.reconciled',
  'write.reverted',
  'effect.executed',
] as const;

export const isWriteId = (id: string): boolean => /^WR-\d+$/.test(id);

/** Empty until the server executes writes. */
export function governedWrites(_db: Database, _caseId: string, _claimedAt: string): Promise<GovernedWrite[]> {
  return Promise.resolve([]);
}

export const followWrites: Reaction = {
  to: WRITE_RECORDS,
  react: (change, { lineage }) => doubtVerdict(change, lineage.case_id ?? ''),
};
