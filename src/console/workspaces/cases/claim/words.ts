import { Check, Minus, X } from 'lucide-react';
import { CHECK_NAMES } from '#core/claims/verdict.ts';
import { labelOf, listOf } from '#core/text/words.ts';
import type { CheckType, ClaimEvidence, CompletionClaimPolicy } from '#generated/api.ts';
import type { Look } from '#console/ui/badge.tsx';
import { formatDuration } from '#console/ui/format-time.ts';

export const STANDINGS = {
  passed: { label: 'Passed', tone: 'ok', icon: Check },
  failed: { label: 'Failed', tone: 'bad', icon: X },
  set_aside: { label: 'Set aside', tone: 'neutral', icon: Minus },
  ignored: { label: 'Does not count', tone: 'neutral', icon: Minus },
} satisfies Record<string, Required<Look>>;

export function standingOf({ counts, passes }: ClaimEvidence): Required<Look> {
  return STANDINGS[counts ? (passes ? 'passed' : 'failed') : 'ignored'];
}

/** "Read-back of". The hyphen is kept, which `labelOf` would drop. */
export function checkName(type: CheckType): string {
  return CHECK_NAMES[type].replace(/^./, labelOf);
}

export function provenanceOf({ source, by }: ClaimEvidence): string {
  return {
    read_back: 'Chosen and made by Countersign',
    named_check: 'Chosen by the agent, made by Countersign',
    verifier: `Reported by ${by.name}`,
    claimant: `Reported by ${by.name} itself`,
  }[source];
}

export function requirementOf({ requires = [], max_age_s }: CompletionClaimPolicy): string {
  const checks =
    requires.length > 0
      ? listOf(
          requires.map((type) => CHECK_NAMES[type]),
          'and',
        )
      : 'check';
  const age = max_age_s === undefined ? '' : `, at most ${formatDuration(max_age_s)} old`;
  return `Proof takes an independent ${checks}${age}.`;
}
