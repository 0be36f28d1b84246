/** A point in time. `nanos` runs past one billion inside a leap second, which keeps the order right. */
export interface Instant {
  seconds: number;
  nanos: number;
}

const RFC_3339 =
  /^(\d{4})-(\d\d)-(\d\d)T([01]\d|2[0-3]):([0-5]\d):([0-5]\d|60)(?:\.(\d+))?(?:Z|([+-])([01]\d|2[0-3]):([0-5]\d))$/i;
const SECONDS_PER_DAY = 86_400;
const NANOS_PER_SECOND = 1e9;

/** Reads an RFC 3339 time to the nanosecond. `Date` would drop the small digits and refuse a leap second. */
export function parseInstant(text: string): Instant | undefined {
  const match = RFC_3339.exec(text);
  if (!match) return undefined;
  const field = (index: number): number => Number(match[index] ?? 0);

  const day = new Date(0);
  day.setUTCFullYear(field(1), field(2) - 1, field(3));
  if (day.getUTCMonth() !== field(2) - 1) return undefined;

  const isLeapSecond = field(6) === 60;
  const offset = (match[8] === '-' ? -1 : 1) * (field(9) * 3600 + field(10) * 60);
  const seconds = day.getTime() / 1000 + field(4) * 3600 + field(5) * 60 + Math.min(field(6), 59) - offset;
  if (isLeapSecond && (seconds + 1) % SECONDS_PER_DAY !== 0) return undefined;

  const fraction = Number((match[7] ?? '').slice(0, 9).padEnd(9, '0'));
  return { seconds, nanos: fraction + (isLeapSecond ? NANOS_PER_SECOND : 0) };
}

export function compareInstants(a: Instant, b: Instant): number {
  return a.seconds - b.seconds || a.nanos - b.nanos;
}

export function instantToDate({ seconds, nanos }: Instant): Date {
  return new Date(seconds * 1000 + Math.floor(nanos / 1e6));
}

/** The stored form of a time some seconds after another. Stored times are UTC, so they sort as text. */
export function secondsAfter(time: string, seconds: number): string {
  return new Date(Date.parse(time) + seconds * 1000).toISOString();
}

export const DAY_MS = 86_400_000;
