const UNITS = [
  ['d', 86_400],
  ['h', 3600],
  ['min', 60],
] as const;
const SHOW_DATE_AFTER_S = 14 * 86_400;

const exact = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'long' });
const moment = new Intl.DateTimeFormat(undefined, {
  weekday: 'long',
  day: 'numeric',
  month: 'long',
  hour: 'numeric',
  minute: '2-digit',
});
const day = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });

/** In the viewer's zone, which it names. */
export function formatExact(time: string): string {
  return exact.format(new Date(time));
}

/** A time in the next days, as one would say it. */
export function formatMoment(time: string): string {
  return moment.format(new Date(time));
}

export function formatDay(time: string | Date): string {
  return day.format(new Date(time));
}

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
