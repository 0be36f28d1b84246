import type { WriteState, WriteSummary } from '#generated/api.ts';
import { hashJson } from '../json/hash.ts';

/** Not started, so it can still be withdrawn. */
export const WAITING_STATES = ['gated', 'held', 'approved'] as const satisfies WriteState[];

/** A write of unknown outcome is pending too: a person has yet to say what became of it. */
export const PENDING_STATES = [...WAITING_STATES, 'running', 'unknown'] as const satisfies WriteState[];

/** The target was changed, whatever happened later. */
export const LANDED_STATES = ['committed', 'reverted'] as const satisfies WriteState[];

export function isPending(state: WriteState): boolean {
  return PENDING_STATES.some((pending) => pending === state);
}

/** Why this write cannot be reverted. The screen and the server both ask here. */
export function obstacleToReverting({
  state,
  form,
  reverted_by,
}: Pick<WriteSummary, 'state' | 'form' | 'reverted_by'>): string | undefined {
  if (state === 'reverted') return `${reverted_by} has already reverted it.`;
  if (state !== 'committed') return 'Only a committed write can be reverted.';
  if (form === 'E') return 'An effect has no teardown, so it cannot be reverted.';
  return reverted_by ? `Its revert, ${reverted_by}, is already under way.` : undefined;
}

/** What a decision on a batch is bound to. */
export function releaseHash(packetHashes: readonly string[]): string {
  return hashJson(packetHashes);
}
