import { compareInstants, parseInstant, type Instant } from './instant.ts';

function instantOf(time: string): Instant {
  const instant = parseInstant(time);
  if (!instant) throw new RangeError(`"${time}" is not an RFC 3339 time, such as 2026-03-01T12:00:00Z.`);
  return instant;
}

/** Positive when `time` is more than `marginSeconds` after `other`, zero when exactly, to the nanosecond. */
export function compareTimes(time: string, other: string, marginSeconds = 0): number {
  const { seconds, nanos } = instantOf(other);
  return compareInstants(instantOf(time), { seconds: seconds + marginSeconds, nanos });
}
