import { secondsAfter } from '../time/instant.ts';

export const EVERY_CONNECTOR = '*';
const REVIEW_EVERY_DAYS = 90;

/** The id that policies use for an entry whose admin chose none. Empty when the name has no Latin letter or digit. */
export function idFromName(name: string): string {
  return name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-/, '')
    .slice(0, 63)
    .replace(/-$/, '');
}

export const dayOf = (time: string): string => time.slice(0, 10);

export function usualReviewDay(now: string): string {
  return dayOf(secondsAfter(now, REVIEW_EVERY_DAYS * 86_400));
}
