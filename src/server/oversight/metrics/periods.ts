import {
  fromDate,
  parseDate,
  startOfMonth,
  startOfWeek,
  toCalendarDate,
  type CalendarDate,
} from '@internationalized/date';
import type { MetricGrain } from '#generated/api.ts';
import { badField } from '#server/platform/problem.ts';

/** Whole days of a time zone, from `first` to `last` included. */
export interface Period {
  zone: string;
  first: CalendarDate;
  last: CalendarDate;
}

const DEFAULT_DAYS = 30;
const MOST_BUCKETS = 400;

const NEXT_BUCKET: Record<MetricGrain, (day: CalendarDate) => CalendarDate> = {
  day: (day) => day.add({ days: 1 }),
  week: (day) => startOfWeek(day, 'en-GB', 'mon').add({ weeks: 1 }),
  month: (day) => startOfMonth(day).add({ months: 1 }),
};

function zoneNamed(name: string): string {
  try {
    return new Intl.DateTimeFormat('en', { timeZone: name.trim() }).resolvedOptions().timeZone;
  } catch {
    return badField('/zone', 'unknown_zone', 'must be an IANA time zone, such as Europe/London');
  }
}

function dayAt(pointer: string, text: string): CalendarDate {
  try {
    return parseDate(text);
  } catch {
    return badField(pointer, 'unknown_day', 'is not a day of the calendar');
  }
}

export function periodOf(asked: { from?: string; to?: string; zone?: string }, now: string): Period {
  const zone = zoneNamed(asked.zone ?? 'UTC');
  const last = asked.to ? dayAt('/to', asked.to) : toCalendarDate(fromDate(new Date(now), zone));
  const first = asked.from ? dayAt('/from', asked.from) : last.subtract({ days: DEFAULT_DAYS - 1 });
  if (first.compare(last) > 0) badField('/from', 'period_reversed', 'must not be after the last day');
  return { zone, first, last };
}

const daysIn = ({ first, last }: Period): number => last.compare(first) + 1;

export const startMs = (day: CalendarDate, zone: string): number => day.toDate(zone).getTime();
export const endMs = ({ last, zone }: Period): number => startMs(last.add({ days: 1 }), zone);

export function periodBefore(period: Period): Period {
  const { zone, first } = period;
  return { zone, first: first.subtract({ days: daysIn(period) }), last: first.subtract({ days: 1 }) };
}

export function grainFor(period: Period): MetricGrain {
  if (daysIn(period) <= 92) return 'day';
  return daysIn(period) <= 731 ? 'week' : 'month';
}

/** The first and the last bucket are cut short where the period begins or ends inside them. */
export function bucketsOf({ zone, first, last }: Period, grain: MetricGrain): Period[] {
  const buckets: Period[] = [];
  for (let day = first; day.compare(last) <= 0; day = NEXT_BUCKET[grain](day)) {
    if (buckets.length === MOST_BUCKETS)
      badField('/from', 'too_many_buckets', `makes more than the limit of ${MOST_BUCKETS} ${grain}s`);
    const end = NEXT_BUCKET[grain](day).subtract({ days: 1 });
    buckets.push({ zone, first: day, last: end.compare(last) < 0 ? end : last });
  }
  return buckets;
}
