import { GATE_DECISIONS } from '#core/ledger/measures.ts';
import type { Measure } from '#generated/api.ts';
import type { Fact } from './tables.ts';

/**
 * Everything in here adds and subtracts, so the figures of any period are the difference of two running totals.
 * A measure, or a measure and an agent, has one count; a duration has a count for each bin of its histogram.
 */
export type Totals = Record<string, number[]>;

export const DURATIONS = {
  cycle_time: ['case_closed'],
  gate_wait: GATE_DECISIONS,
} as const satisfies Record<string, readonly Measure[]>;

export type Duration = keyof typeof DURATIONS;

/** Each bin is a tenth wider than the last, so its middle is within 5% of anything in it. */
const GROWTH = 1.1;

const binOf = (seconds: number): number =>
  seconds === 0 ? 0 : 1 + Math.floor(Math.log(seconds) / Math.log(GROWTH));
const middleOf = (bin: number): number => (bin === 0 ? 0 : GROWTH ** (bin - 0.5));

function addAt(totals: Totals, series: string, index: number, amount: number): void {
  const values = (totals[series] ??= []);
  while (values.length <= index) values.push(0);
  values[index] = (values[index] ?? 0) + amount;
}

export function addFact(
  totals: Totals,
  { measure, agent_id, seconds, predicted_minutes }: Fact,
  sign: 1 | -1,
): void {
  addAt(totals, measure, 0, sign);
  if (agent_id !== null) addAt(totals, `${measure} ${agent_id}`, 0, sign);
  if (seconds === null) return;
  if (predicted_minutes !== null) {
    addAt(totals, 'predicted_minutes', 0, sign * predicted_minutes);
    addAt(totals, 'actual_seconds', 0, sign * seconds);
  }
  for (const [duration, measures] of Object.entries<readonly Measure[]>(DURATIONS)) {
    if (measures.includes(measure)) addAt(totals, duration, binOf(seconds), sign);
  }
}

export function addTotals(into: Totals, more: Totals, sign: 1 | -1 = 1): Totals {
  for (const [series, values] of Object.entries(more)) {
    const sums = (into[series] ??= []);
    for (let index = 0; index < values.length; index++)
      sums[index] = (sums[index] ?? 0) + sign * (values[index] ?? 0);
  }
  return into;
}

export const sizeOf = (histogram: number[] = []): number => histogram.reduce((sum, count) => sum + count, 0);

export function valueInHistogram(histogram: number[], rank: number): number {
  let seen = 0;
  return middleOf(histogram.findIndex((count) => (seen += count) > rank));
}

/** Interpolates between the two nearest ranks, as a spreadsheet's PERCENTILE does. Ranks count from 0. */
export function percentile(fraction: number, size: number, valueAt: (rank: number) => number): number | null {
  if (size === 0) return null;
  const rank = fraction * (size - 1);
  const below = valueAt(Math.floor(rank));
  const above = valueAt(Math.ceil(rank));
  return Math.round((below + (above - below) * (rank % 1)) * 100) / 100;
}
