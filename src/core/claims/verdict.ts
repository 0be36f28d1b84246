import type {
  CompletionClaim,
  CompletionClaimCheckType,
  CompletionClaimEvidence,
  CompletionClaimMutation,
  CompletionClaimVerdict,
} from '#generated/api.ts';
import { compareTimes } from '../time/compare-times.ts';
import { canonicalJson } from '../json/hash.ts';

/** All that a verdict depends on. The claimed outcome and an incoming verdict are not part of it. */
export type ClaimFacts = Pick<CompletionClaim, 'mutations' | 'evidence' | 'policy'>;

export interface Disqualification {
  code: 'not_independent' | 'no_expectation' | 'unknown_mutation' | 'too_early' | 'in_the_future' | 'too_old';
  message: string;
}

export interface EvidenceAssessment {
  counts: boolean;
  /** Every reason why it does not count. */
  why_not: Disqualification[];
  /** Whether what was observed is what was expected, counting or not. Null when nothing was expected. */
  passes: boolean | null;
}

export interface Judgement {
  verdict: Required<CompletionClaimVerdict>;
  /** In the order of the claim's evidence. */
  evidence: EvidenceAssessment[];
}

/** Decides a claim that meets its contract, as of `now`, an RFC 3339 time. */
export function judgeClaim(claim: ClaimFacts, now: string): Judgement {
  const mutations = new Map(claim.mutations.map((mutation) => [mutation.id, mutation]));
  const evidence = claim.evidence.map((piece): EvidenceAssessment => {
    const why_not = disqualifications(piece, mutations, claim.policy?.max_age_s, now);
    const passes =
      piece.expected === undefined
        ? null
        : canonicalJson(piece.expected) === canonicalJson(piece.observed_value);
    return { counts: why_not.length === 0, why_not, passes };
  });
  const counting = claim.evidence.filter((_piece, index) => evidence[index]?.counts);
  const failed = claim.evidence.find((_piece, index) => evidence[index]?.counts && !evidence[index].passes);
  const unmet = gaps(claim, counting);
  return { verdict: { ...outcome(failed, unmet), unmet, decided_at: now }, evidence };
}

export const CHECK_NAMES: Record<CompletionClaimCheckType, string> = {
  test_run: 'test run',
  endpoint_health: 'health check',
  state_readback: 'read-back',
};

export function refutationBy({
  check_type,
  target,
}: Pick<CompletionClaimEvidence, 'check_type' | 'target'>): { state: 'refuted'; reason: string } {
  return {
    state: 'refuted',
    reason: `An independent ${CHECK_NAMES[check_type]} of ${target} did not find what was expected.`,
  };
}

function outcome(
  failed: CompletionClaimEvidence | undefined,
  unmet: string[],
): Pick<Judgement['verdict'], 'state' | 'reason'> {
  if (failed) return refutationBy(failed);
  if (unmet.length > 0) return { state: 'unverified', reason: 'The evidence that counts is not enough.' };
  return { state: 'verified', reason: 'Independent evidence covers every change, and all of it passes.' };
}

function disqualifications(
  piece: CompletionClaimEvidence,
  mutations: ReadonlyMap<string, CompletionClaimMutation>,
  maxAgeSeconds: number | undefined,
  now: string,
): Disqualification[] {
  const unknown = piece.covers.filter((id) => !mutations.has(id));
  const covered =
    piece.covers.length > 0 ? piece.covers.flatMap((id) => mutations.get(id) ?? []) : [...mutations.values()];
  const notBefore = covered.find(({ at }) => compareTimes(piece.at, at) <= 0);

  const reasons: Disqualification[] = [];
  const add = (code: Disqualification['code'], message: string): number => reasons.push({ code, message });
  if (piece.verifier.kind !== 'independent') {
    add(
      'not_independent',
      piece.verifier.kind === 'absent' ? 'Nobody verified it.' : "It is the agent's own word.",
    );
  }
  if (piece.expected === undefined) add('no_expectation', 'It does not say what was expected.');
  if (unknown.length > 0)
    add('unknown_mutation', `It covers ${unknown.join(', ')}, which the claim does not list.`);
  if (notBefore) add('too_early', `It was not collected after the change ${notBefore.id}.`);
  if (compareTimes(piece.at, now) > 0) add('in_the_future', 'Its time is in the future.');
  if (maxAgeSeconds !== undefined && compareTimes(now, piece.at, maxAgeSeconds) > 0) {
    add('too_old', `It is older than the ${maxAgeSeconds} s that the policy allows.`);
  }
  return reasons;
}

function gaps({ mutations, policy }: ClaimFacts, counting: CompletionClaimEvidence[]): string[] {
  const covered = new Set(counting.flatMap(({ covers }) => covers));
  const types = new Set(counting.map(({ check_type }) => check_type));
  return [
    ...(counting.length === 0 ? ['There is no evidence that counts.'] : []),
    ...mutations
      .filter(({ id }) => !covered.has(id))
      .map(({ id, target }) => `No evidence that counts covers the change ${id} to ${target}.`),
    ...[...new Set(policy?.requires)]
      .filter((type) => !types.has(type))
      .map((type) => `The policy requires a ${CHECK_NAMES[type]}, and none counts.`),
  ];
}
