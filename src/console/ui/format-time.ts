import { lazily } from '#core/service/lazily.ts';

const UNITS = [
  ['d', 86_400],
  ['h', 3600],
  ['min', 60],
] as const;
const SHOW_DATE_AFTER_S = 14 * 86_400;

/** Makes its formatter at the first use, because that takes milliseconds and most pages need only one. */
function formatter(options: Intl.DateTimeFormatOptions): (time: string | Date) => string {
  const made = lazily(() => new Intl.DateTimeFormat(undefined, options));
  return (time) => made().format(new Date(time));
}

/** In the viewer's zone, which it names. */
export const formatExact = formatter({ dateStyle: 'medium', timeStyle: 'long' });

/** A time in the next days, as one would say it. */
export const formatMoment = formatter({
  weekday: 'long',
  day: 'numeric',
  month: 'long',
  hour: 'numeric',
  minute: '2-digit',
});

export const formatDay = formatter({ dateStyle: 'medium' });

/** A length of time in the largest unit of which it has two, such as "90 min" or "3 h". */
export function formatDuration(seconds: number): string {
  const [unit, size] = UNITS.find(([, size]) => seconds >= (size === 60 ? 60 : size * 1.99)) ?? ['s', 1];
  return `${Math.round(seconds / size)} ${unit}`;
}

export function formatRelative(time: string, now: number): string {
  const seconds = (Date.parse(time) - now) / 1000;
  if (Math.abs(seconds) > SHOW_DATE_AFTER_S) return formatDay(time);
  if (Math.abs(seconds) < 60) return seconds > 10 ? 'in under a minute' : 'just now';
  return seconds > 0 ? `in ${formatDuration(seconds)}` : `${formatDuration(-seconds)} ago`;
}
