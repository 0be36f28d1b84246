import { countOver, FIRST_ANSWERS, GATE_DECISIONS } from '#core/ledger/measures.ts';
import type { Measure, MetricCounts, MetricFigures } from '#generated/api.ts';

export type Unit = 'count' | 'seconds' | 'minutes' | 'share';

export interface Figure {
  /** Within its panel. */
  label: string;
  /** Anywhere else. */
  name: string;
  unit: Unit;
  /** The records behind it. */
  measures: readonly Measure[];
  valueIn: (figures: MetricFigures) => number | null;
  isApproximate?: (figures: MetricFigures) => boolean;
  colour?: string;
}

/** The theme's state colours are tuned for text. As fills they take a lightness that suits both themes. */
const fillOf = (token: string, lightness = 0.64): string => `oklch(from ${token} ${lightness} 0.15 h)`;

const ACCENT = fillOf('var(--color-accent)', 0.58);
const GREY = 'color-mix(in oklab, var(--color-muted) 65%, var(--color-surface))';
const GOOD = fillOf('var(--color-ok)');
const WARNING = fillOf('var(--color-warn)', 0.74);
const BAD = fillOf('var(--color-bad)', 0.6);

function count(measure: Measure, label: string, name: string, colour?: string): Figure {
  return {
    label,
    name,
    colour,
    unit: 'count',
    measures: [measure],
    valueIn: ({ counts }) => counts[measure] ?? 0,
  };
}

function spread(duration: 'cycle_time' | 'gate_wait', point: 'median' | 'p95', name: string): Figure {
  return {
    name,
    label: point === 'median' ? 'Median' : '95th percentile',
    colour: point === 'median' ? ACCENT : GREY,
    unit: 'seconds',
    measures: duration === 'cycle_time' ? ['case_closed'] : GATE_DECISIONS,
    valueIn: (figures) => figures[duration][point],
    isApproximate: (figures) => figures[duration].approximate,
  };
}

function field(
  key: 'approval_rate' | 'first_time_acceptance' | 'predicted_minutes' | 'actual_minutes',
  figure: Omit<Figure, 'valueIn'>,
): Figure {
  return { ...figure, valueIn: (figures) => figures[key] };
}

export const FIGURES = {
  opened: count('case_opened', 'Opened', 'Cases opened', GREY),
  closed: count('case_closed', 'Closed', 'Cases closed', ACCENT),
  cancelled: count('case_cancelled', 'Cancelled', 'Cases cancelled'),
  'cycle-median': spread('cycle_time', 'median', 'Median cycle time'),
  'cycle-p95': spread('cycle_time', 'p95', '95th percentile of cycle time'),
  'wait-median': spread('gate_wait', 'median', 'Median gate wait'),
  'wait-p95': spread('gate_wait', 'p95', '95th percentile of gate wait'),
  'approval-rate': field('approval_rate', {
    label: 'Rate',
    name: 'Approval rate',
    unit: 'share',
    measures: GATE_DECISIONS,
  }),
  approved: count('gate_approved', 'Approved', 'Gates approved', GOOD),
  'sent-back': count('gate_changes_requested', 'Sent back', 'Gates sent back', WARNING),
  rejected: count('gate_rejected', 'Rejected', 'Gates rejected', BAD),
  expired: count('gate_expired', 'Expired', 'Gates expired'),
  withdrawn: count('gate_withdrawn', 'Withdrawn', 'Gates withdrawn'),
  predicted: field('predicted_minutes', {
    label: 'Predicted',
    name: 'Mean predicted time',
    unit: 'minutes',
    measures: ['estimate'],
    colour: GREY,
  }),
  actual: field('actual_minutes', {
    label: 'Actual',
    name: 'Mean actual time',
    unit: 'minutes',
    measures: ['estimate'],
    colour: ACCENT,
  }),
  estimated: count('estimate', 'Cases', 'Cases with an estimate'),
  verified: count('claim_verified', 'Verified', 'Claims verified', GOOD),
  unverified: count('claim_unverified', 'Unverified', 'Claims unverified', WARNING),
  refuted: count('claim_refuted', 'Refuted', 'Claims refuted', BAD),
  committed: count('write_committed', 'Committed', 'Writes committed', ACCENT),
  reverted: count('write_reverted', 'Reverted', 'Writes reverted', WARNING),
  acceptance: field('first_time_acceptance', {
    label: 'Rate',
    name: 'First-time acceptance',
    unit: 'share',
    measures: FIRST_ANSWERS,
  }),
  accepted: count('first_accepted', 'Accepted', 'Requests accepted first time', GOOD),
  returned: count('first_returned', 'Returned', 'Requests returned first time', BAD),
} satisfies Record<string, Figure>;

export type FigureKey = keyof typeof FIGURES;

export const FIGURE_KEYS = Object.keys(FIGURES) as FigureKey[];
export const VERDICT_KEYS = ['verified', 'unverified', 'refuted'] as const satisfies FigureKey[];

export const countIn = (counts: MetricCounts, key: FigureKey): number =>
  countOver(counts, FIGURES[key].measures);

export interface Panel {
  title: string;
  about: string;
  /** Those that have a colour are drawn. */
  figures: readonly FigureKey[];
  chart: 'bars' | 'stack' | 'lines' | 'agents';
}

// prettier-ignore
export const PANELS: Panel[] = [
  { title: 'Cases', about: 'Work coming in, and work finished', chart: 'bars', figures: ['opened', 'closed', 'cancelled'] },
  { title: 'Cycle time', about: 'From opening a case to closing it', chart: 'lines', figures: ['cycle-median', 'cycle-p95'] },
  { title: 'Gate wait', about: 'How long agents wait for a decision', chart: 'lines', figures: ['wait-median', 'wait-p95'] },
  { title: 'Approval rate', about: 'Of the gates that were decided', chart: 'stack', figures: ['approval-rate', 'approved', 'sent-back', 'rejected', 'expired', 'withdrawn'] },
  { title: 'Verdicts per agent', about: 'Each claim once, by its latest verdict', chart: 'agents', figures: VERDICT_KEYS },
  { title: 'Predicted against actual', about: 'From the first plan to closing, for the mean case', chart: 'bars', figures: ['predicted', 'actual', 'estimated'] },
  { title: 'Writes', about: 'Changes made to real systems', chart: 'bars', figures: ['committed', 'reverted'] },
  { title: 'First-time acceptance', about: 'The customer’s first answer', chart: 'stack', figures: ['acceptance', 'accepted', 'returned'] },
];
