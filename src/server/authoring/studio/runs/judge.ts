import { deterministicFaults } from '#core/studio/compare.ts';
import type { Candidate } from '#core/studio/kinds.ts';
import { describeViolation } from '#core/text/violation.ts';
import type { ArtefactContent, CaseResult, EvalSet, EvalSetCase } from '#generated/api.ts';
import { grade } from './grader.ts';
import { inputFaults } from './inputs.ts';
import { runCandidate } from './run-candidate.ts';
import { isInconclusive, withoutTranscript, type RunContext } from './run-context.ts';

/** Of a lineage pair, the candidate learns where to start, and never where the fix is. */
function inputFor({ kind }: Candidate, { input, lineage }: EvalSetCase): ArtefactContent {
  return lineage && kind === 'agent_profile'
    ? { ...input, repository: lineage.repository, commit: lineage.before }
    : input;
}

/** Runs one case. The grader is asked only when every deterministic check has passed. */
export async function judge(
  context: RunContext,
  candidate: Candidate,
  { grader }: EvalSet,
  evalCase: EvalSetCase,
): Promise<CaseResult> {
  const { oracle, rubric } = evalCase;
  const input = inputFor(candidate, evalCase);
  const refusals = inputFaults(candidate, input).map((fault) => `In the input, ${describeViolation(fault)}.`);
  if (refusals.length > 0) {
    // A skill or a manifest chooses what it takes. Every policy and profile takes the same, so there the case is at fault.
    const isOwnChoice = candidate.kind === 'skill_manifest' || candidate.kind === 'module_manifest';
    return { verdict: isOwnChoice ? 'fail' : 'unknown', reasons: refusals, output: null };
  }

  let output = null;
  try {
    output = await runCandidate(withoutTranscript(context), candidate, input);
    const reasons = deterministicFaults(evalCase, output);
    if (reasons.length > 0) return { verdict: 'fail', reasons, output };
    if (!rubric || !grader) return { verdict: 'pass', reasons, output };
    return { ...(await grade(context, grader, rubric, { input, output, oracle })), output };
  } catch (error) {
    if (isInconclusive(error)) return { verdict: 'unknown', reasons: [error.message], output };
    throw error;
  }
}
