import type { CheckChooser, ClaimEvidence, ClaimState } from '#generated/api.ts';

/** Follows the word "verified". */
export const CHOSEN_BY: Record<CheckChooser, string> = {
  others: 'by checks that the agent did not choose',
  both: 'partly by checks that the agent chose',
  agent: 'by checks that the agent chose',
};

/** Who chose the checks on which a verdict of verified rests. */
export function chooserOf(state: ClaimState, evidence: readonly ClaimEvidence[]): CheckChooser | undefined {
  if (state !== 'verified') return undefined;
  const byAgent = evidence.filter(({ counts }) => counts).map(({ source }) => source === 'named_check');
  return byAgent.includes(true) ? (byAgent.includes(false) ? 'both' : 'agent') : 'others';
}
