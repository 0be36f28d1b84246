import type { ArtefactKind, CaseResult, CaseStep, RunStep, StudioRun } from '#generated/api.ts';

const STANDINGS = ['regression', 'failing', 'unknown', 'fixed', 'passing'] as const;

export type Standing = (typeof STANDINGS)[number];

export function standingOf({ result, baseline }: CaseStep): Standing {
  if (result.verdict === 'unknown') return 'unknown';
  if (result.verdict === 'fail') return baseline?.verdict === 'pass' ? 'regression' : 'failing';
  return baseline?.verdict === 'fail' ? 'fixed' : 'passing';
}

/** The cases among a run's steps, regressions first. */
export function casesOf(steps: RunStep[]): CaseStep[] {
  const rank = (step: CaseStep): number => STANDINGS.indexOf(standingOf(step));
  return steps.filter((step) => step.type === 'case').sort((a, b) => rank(a) - rank(b));
}

export function tally(cases: CaseStep[]): Record<CaseResult['verdict'], number> {
  const counts = { pass: 0, fail: 0, unknown: 0 };
  for (const { result } of cases) counts[result.verdict]++;
  return counts;
}

/**
 * An eval set passes when every case can be judged. It may well ask for what today's version does not do yet:
 * were that refused, no behaviour that a set pins down could ever be changed.
 */
export function outcomeOf(
  kind: ArtefactKind,
  cases: CaseStep[],
): Exclude<StudioRun['state'], 'running' | 'cancelled'> {
  const { fail, unknown } = tally(cases);
  if (fail > 0 && kind !== 'eval_set') return 'failed';
  return unknown > 0 ? 'inconclusive' : 'passed';
}
