import type { EvidenceItem } from '#core/claims/weigh.ts';
import type { Claim, ClaimMutation, ClaimTask, CompletionClaimPolicy, NamedCheck } from '#generated/api.ts';
import type { ClaimRow } from './tables.ts';

/** What was claimed, with all that it inherits from the claim before. It never changes. */
export interface Statement {
  task: ClaimTask;
  claimed_outcome: string;
  policy: CompletionClaimPolicy;
  declared: ClaimMutation[];
  own_word: EvidenceItem[];
  /** Each is made with the reach of the agent that named it. */
  checks: { check: NamedCheck; named_by: string }[];
}

export type Findings = Pick<Claim, 'verdict' | 'mutations' | 'evidence' | 'remarks'>;

export const statementOf = (row: ClaimRow): Statement => JSON.parse(row.statement) as Statement;
export const findingsOf = (row: ClaimRow): Findings => JSON.parse(row.findings) as Findings;
