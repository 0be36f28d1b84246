import type { MetricFigures } from '#generated/api.ts';
import type { Figure, Unit } from './figures.ts';

export type Days = Pick<MetricFigures, 'from' | 'to'>;

const number = new Intl.NumberFormat(undefined, { maximumFractionDigits: 1 });
const percent = new Intl.NumberFormat(undefined, { style: 'percent', maximumFractionDigits: 1 });
// A day has no zone. It is read as UTC and shown as UTC, so that it cannot slip.
const dayOfYear = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric', timeZone: 'UTC' });
const wholeDay = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeZone: 'UTC' });

export const formatTick = (day: string): string => dayOfYear.format(new Date(day));
export const formatDays = ({ from, to }: Days): string => wholeDay.formatRange(new Date(from), new Date(to));

/** The unit in which a length of time reads best: hours until two days, and so on. */
export function timeUnitFor(seconds: number): [name: string, seconds: number] {
  if (seconds >= 2 * 86_400) return ['d', 86_400];
  if (seconds >= 2 * 3600) return ['h', 3600];
  return seconds >= 60 ? ['min', 60] : ['s', 1];
}

export function formatValue(value: number | null, unit: Unit): string {
  if (value === null) return '–';
  if (unit === 'share') return percent.format(value);
  if (unit === 'count') return number.format(value);
  if (unit === 'minutes') return `${number.format(Math.round(value))} min`;
  const [name, size] = timeUnitFor(value);
  return `${number.format(value / size)} ${name}`;
}

export function formatFigure({ valueIn, isApproximate, unit }: Figure, figures: MetricFigures): string {
  const value = valueIn(figures);
  return `${value !== null && isApproximate?.(figures) ? '≈ ' : ''}${formatValue(value, unit)}`;
}
