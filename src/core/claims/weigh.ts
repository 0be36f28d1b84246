import type {
  CheckType,
  ClaimEvidence,
  ClaimMutation,
  ClaimRemark,
  CompletionClaimEvidence,
  CompletionClaimPolicy,
  Verdict,
} from '#generated/api.ts';
import { canonicalJson } from '../json/hash.ts';
import { compareTimes } from '../time/compare-times.ts';
import { chooserOf } from './chosen-by.ts';
import { judgeClaim, refutationBy, type EvidenceAssessment } from './verdict.ts';

/** A piece of evidence, before it is weighed. Only a verifier may leave `covers` open. */
export interface EvidenceItem extends Omit<ClaimEvidence, keyof EvidenceAssessment | 'covers' | 'withheld'> {
  covers?: string[];
  /** Who set it aside, and why. */
  set_aside?: string;
  /** Why it would have passed whatever had been done. */
  could_not_fail?: string;
}

export interface Weighing {
  verdict: Verdict;
  evidence: ClaimEvidence[];
  remarks: ClaimRemark[];
}

const SHOWN_BY: Record<CheckType, ClaimMutation['kind']> = {
  test_run: 'file_change',
  endpoint_health: 'deployment',
  state_readback: 'state_write',
};

export function asV01Evidence(piece: EvidenceItem): CompletionClaimEvidence {
  const { check_type, target, expected, observed_value, at, covers = [], by, source } = piece;
  const verifier = { id: by.id, kind: source === 'claimant' ? 'self_attested' : 'independent' } as const;
  return {
    check_type,
    target,
    ...(expected !== undefined && { expected }),
    observed_value,
    at,
    covers,
    verifier,
  };
}

/** A CI job cannot know the ids that an agent will give to its changes. */
function naturalCovers({ check_type, at }: EvidenceItem, mutations: readonly ClaimMutation[]): string[] {
  return mutations
    .filter((mutation) => !mutation.governed && mutation.kind === SHOWN_BY[check_type])
    .filter((mutation) => compareTimes(at, mutation.at) > 0)
    .map(({ id }) => id);
}

/** Why a check is not weighed at all. One that has failed has shown something, whoever chose it. */
function objectionTo(
  piece: EvidenceItem,
  needsOthers: boolean,
): ClaimEvidence['why_not'][number] | undefined {
  const { set_aside, could_not_fail, source, expected, observed_value } = piece;
  if (set_aside) return { code: 'set_aside', message: set_aside };
  if (source !== 'named_check' || canonicalJson(expected) !== canonicalJson(observed_value)) return undefined;
  if (needsOthers)
    return { code: 'agent_chosen', message: 'This type of case counts no check that the agent chose.' };
  return could_not_fail ? { code: 'could_not_fail', message: could_not_fail } : undefined;
}

/**
 * The v0.1 verdict, made stricter in one way: an independent failure stands until that same check passes.
 * Otherwise an agent could shed one by waiting for it to age, or by declaring a later change.
 */
export function weighClaim(
  mutations: ClaimMutation[],
  items: readonly EvidenceItem[],
  policy: CompletionClaimPolicy,
  now: string,
  needsChecksByOthers = false,
): Weighing {
  const pieces = items.map((piece) => ({
    ...piece,
    covers: piece.covers ?? naturalCovers(piece, mutations),
  }));
  const standing = pieces.filter((piece) => !objectionTo(piece, needsChecksByOthers));
  const judgement = judgeClaim({ mutations, policy, evidence: standing.map(asV01Evidence) }, now);

  const evidence = pieces.map((item): ClaimEvidence => {
    const { set_aside, could_not_fail, ...piece } = item;
    const assessment = judgement.evidence[standing.indexOf(item)];
    const objection = objectionTo(item, needsChecksByOthers);
    if (objection || !assessment)
      return { ...piece, counts: false, passes: !set_aside, why_not: objection ? [objection] : [] };
    const isFailure = assessment.passes === false && piece.source !== 'claimant';
    return { ...piece, ...assessment, ...(isFailure && { counts: true, why_not: [] }) };
  });
  const failure = evidence.find(({ counts, passes }) => counts && !passes);
  const { state, reason, unmet } = judgement.verdict;
  const verdict: Verdict = {
    state,
    reason: reason ?? '',
    unmet,
    decided_at: now,
    ...(failure && refutationBy(failure)),
  };
  return { verdict, evidence, remarks: remarksOn(verdict, evidence) };
}

function remarksOn({ state }: Verdict, evidence: readonly ClaimEvidence[]): ClaimRemark[] {
  const isAgentChosen = chooserOf(state, evidence) === 'agent';
  const message = 'The server made every check, but the agent chose them. Read what they ask.';
  return [
    ...(isAgentChosen ? [{ code: 'agent_chosen', message } as const] : []),
    ...evidence.flatMap(({ target, why_not }) =>
      why_not
        .filter(({ code }) => code === 'set_aside')
        .map(() => ({ code: 'set_aside', message: `A failed check of ${target} was set aside.` }) as const),
    ),
  ];
}
