import type { Role } from '#generated/api.ts';
import { sha256Hex } from '../json/hash.ts';

/** What stands in place of a masked value: the start of a salted hash of it, so that whatever binds one binds the other. */
const MASKED = /\{masked-[0-9a-f]{32}\}/g;
const ONE_MASKED = new RegExp(`^${MASKED.source}$`);

export const MOST_REVEALED = 500;
export const USUAL_REVEAL_ROLES = ['approver', 'admin'] as const satisfies Role[];

export function maskedHandleOf(salt: string, value: string): string {
  return `{masked-${sha256Hex(`${salt}:${value}`).slice(0, 32)}}`;
}

export function isMasked(value: unknown): boolean {
  return typeof value === 'string' && ONE_MASKED.test(value);
}

export function maskedIn(text: string): string[] {
  return [...new Set(text.match(MASKED))];
}
