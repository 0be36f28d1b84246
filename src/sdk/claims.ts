import type { Claim, EvidenceReceipt, NewClaim, NewEvidence } from '#generated/api.ts';
import { bodyOf, waitFor, type Link, type WaitOptions } from './link.ts';

export interface ClaimCalls {
  /** Says that the work is done, and waits for the verdict. The server reads the case's writes back by itself. */
  claim(caseId: string, claim: NewClaim, options?: WaitOptions): Promise<Claim>;
  /** Has the server look at the target systems again. */
  checkAgain(claimId: string): Promise<Claim>;
  /** For a verifier token. */
  postEvidence(caseId: string, evidence: NewEvidence): Promise<EvidenceReceipt>;
}

export function claimCalls(link: Link): ClaimCalls {
  const verdictOf = (id: string, options?: WaitOptions): Promise<Claim> =>
    waitFor(
      (wait) => link.GET('/claims/{id}', { params: { path: { id }, query: { wait } } }),
      ({ state }) => state === 'checking',
      options,
    );
  return {
    async claim(id, body, options) {
      const claim = await bodyOf(link.POST('/cases/{id}/claims', { params: { path: { id } }, body }));
      return verdictOf(claim.id, options);
    },
    async checkAgain(id) {
      await link.POST('/claims/{id}/check', { params: { path: { id } }, body: {} });
      return verdictOf(id);
    },
    postEvidence: (id, body) => bodyOf(link.POST('/cases/{id}/evidence', { params: { path: { id } }, body })),
  };
}
