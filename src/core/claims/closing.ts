import type { CaseVerdict, ClaimState, CompletionClaimPolicy } from '#generated/api.ts';

/** What the newest claim's state, or the lack of a claim, means for closing a case and asking for acceptance. */
export function closingRule(
  state: ClaimState | undefined,
  { on_unverified = 'record' }: CompletionClaimPolicy,
): Pick<CaseVerdict, 'closing' | 'explanation'> {
  if (state === 'verified') return { closing: 'allowed', explanation: 'The claim is verified.' };
  if (state === 'refuted') return { closing: 'blocked', explanation: 'The claim is refuted.' };
  if (state === 'checking') return { closing: 'blocked', explanation: 'The claim is still being checked.' };
  const lack = state ? 'The claim is unverified' : 'No claim has been made';
  switch (on_unverified) {
    case 'block':
      return { closing: 'blocked', explanation: `${lack}, and this type of case needs a verified one.` };
    case 'warn':
      return { closing: 'warned', explanation: `${lack}, so nothing proves that the work is done.` };
    case 'record':
      return { closing: 'allowed', explanation: `${lack}, which this type of case allows.` };
  }
}
