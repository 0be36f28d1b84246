import {
  ChevronsUp,
  ChevronUp,
  CircleCheck,
  CircleDot,
  CirclePause,
  CircleSlash,
  Hourglass,
} from 'lucide-react';
import type { Case, CaseState, Priority } from '#generated/api.ts';
import type { Look } from '#console/ui/badge.tsx';

const CASE_STATES: Record<CaseState, Look> = {
  open: { label: 'Open', tone: 'accent', icon: CircleDot },
  paused: { label: 'Paused', tone: 'warn', icon: CirclePause },
  closed: { label: 'Closed', tone: 'ok', icon: CircleCheck },
  cancelled: { label: 'Cancelled', icon: CircleSlash },
};

/** An open case that waits says for whom. */
export function caseLook({ state, waiting_on: [first] }: Case): Look {
  return state === 'open' && first
    ? { label: `Waits for ${first.role}`, tone: 'warn', icon: Hourglass }
    : CASE_STATES[state];
}

export const PRIORITIES: Record<Priority, Look> = {
  low: { label: 'Low' },
  normal: { label: 'Normal' },
  high: { label: 'High', tone: 'warn', icon: ChevronUp },
  urgent: { label: 'Urgent', tone: 'bad', icon: ChevronsUp },
};
