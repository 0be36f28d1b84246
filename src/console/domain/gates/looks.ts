import {
  Ban,
  CircleCheck,
  CircleX,
  ClockAlert,
  CornerDownRight,
  Hourglass,
  MessageSquareDiff,
  CircleAlert,
  TriangleAlert,
} from 'lucide-react';
import type { GateState, GateSummary, Risk } from '../../../generated/api.ts';
import type { Look } from '../../ui/badge.tsx';

export const GATE_STATES: Record<GateState, Look> = {
  open: { label: 'Open', tone: 'accent', icon: Hourglass },
  approved: { label: 'Approved', tone: 'ok', icon: CircleCheck },
  rejected: { label: 'Rejected', tone: 'bad', icon: CircleX },
  changes_requested: { label: 'Changes requested', tone: 'warn', icon: MessageSquareDiff },
  superseded: { label: 'Revised', icon: CornerDownRight },
  expired: { label: 'Expired', icon: ClockAlert },
};

/** The API calls a gate that was withdrawn `expired` too, and gives it a cause. */
export function gateLook({ state, end_reason }: Pick<GateSummary, 'state' | 'end_reason'>): Look {
  return state === 'expired' && end_reason ? { label: 'Withdrawn', icon: Ban } : GATE_STATES[state];
}

export const RISKS: Record<Risk, Look> = {
  low: { label: 'Low risk' },
  medium: { label: 'Medium risk', tone: 'warn', icon: CircleAlert },
  high: { label: 'High risk', tone: 'bad', icon: TriangleAlert },
};
