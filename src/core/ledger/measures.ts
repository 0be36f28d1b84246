import type { Measure, MetricCounts } from '#generated/api.ts';

export const GATE_DECISIONS = [
  'gate_approved',
  'gate_changes_requested',
  'gate_rejected',
] as const satisfies Measure[];
export const VERDICTS = ['claim_verified', 'claim_unverified', 'claim_refuted'] as const satisfies Measure[];
export const FIRST_ANSWERS = ['first_accepted', 'first_returned'] as const satisfies Measure[];

export function countOver(counts: MetricCounts, measures: readonly Measure[]): number {
  return measures.reduce((sum, measure) => sum + (counts[measure] ?? 0), 0);
}

/** With nothing to divide by there is no rate, which is not the same as a rate of zero. */
export function shareOf(counts: MetricCounts, part: Measure, whole: readonly Measure[]): number | null {
  const all = countOver(counts, whole);
  return all === 0 ? null : (counts[part] ?? 0) / all;
}
