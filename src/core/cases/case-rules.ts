import type { CaseAction, CaseState } from '#generated/api.ts';

interface CaseRule {
  from: readonly CaseState[];
  to?: CaseState;
  needsReason?: true;
}

export const ACTIVE_STATES = ['open', 'paused'] as const satisfies CaseState[];

/** One table for the screen that offers an action and the server that allows it. */
export const CASE_RULES: Record<CaseAction, CaseRule> = {
  assign: { from: ACTIVE_STATES },
  pause: { from: ['open'], to: 'paused' },
  resume: { from: ['paused'], to: 'open' },
  close: { from: ACTIVE_STATES, to: 'closed' },
  cancel: { from: ACTIVE_STATES, to: 'cancelled', needsReason: true },
  reopen: { from: ['closed', 'cancelled'], to: 'open', needsReason: true },
};

export function allowsAction(state: CaseState, action: CaseAction): boolean {
  return CASE_RULES[action].from.includes(state);
}

export function hasEnded(state: CaseState): boolean {
  return state === 'closed' || state === 'cancelled';
}
