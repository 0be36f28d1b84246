import type { HandoverState } from '#generated/api.ts';

/** Somebody still owes the requester something: an answer, or the work. */
export function isUnderWay(state: HandoverState): boolean {
  return state === 'requested' || state === 'accepted';
}
