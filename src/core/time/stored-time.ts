import { instantToDate, parseInstant } from './instant.ts';

/** An RFC 3339 time of any zone in the form that the store keeps, so that the two compare as text. */
export function storedTime(text: string): string {
  const instant = parseInstant(text);
  if (!instant) throw new Error(`${text} is not an RFC 3339 time.`);
  return instantToDate(instant).toISOString();
}
