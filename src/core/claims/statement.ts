import type { Claim, ClaimMutation, ClaimTask, CompletionClaimPolicy, NamedCheck } from '#generated/api.ts';
import type { EvidenceItem } from './weigh.ts';

/** What was claimed, with all that it inherits from the claim before. It never changes. */
export interface Statement {
  task: ClaimTask;
  claimed_outcome: string;
  policy: CompletionClaimPolicy;
  /** Its case type counts no check that the agent chose. */
  needs_checks_by_others?: true;
  declared: ClaimMutation[];
  own_word: EvidenceItem[];
  /** Each is made with the reach of the agent that named it. */
  checks: { check: NamedCheck; named_by: string }[];
}

export type Findings = Pick<Claim, 'verdict' | 'mutations' | 'evidence' | 'remarks'>;
