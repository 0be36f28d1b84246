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
import type { GateState, GateSummary, Risk } from '#generated/api.ts';
import type { Look } from '#console/ui/badge.tsx';
import { WRITE_STATES } from '../writes/looks.ts';

export const GATE_STATES: Record<GateState, Look> = {
  open: { label: 'Open', tone: 'accent', icon: Hourglass },
  approved: { label: 'Approved', tone: 'ok', icon: CircleCheck },
  rejected: { label: 'Rejected', tone: 'bad', icon: CircleX },
  changes_requested: { label: 'Changes requested', tone: 'warn', icon: MessageSquareDiff },
  superseded: { label: 'Revised', icon: CornerDownRight },
  expired: { label: 'Expired', icon: ClockAlert },
};

/** The API calls a gate that was withdrawn `expired` too, and gives it a cause. */
export function gateLook({
  state,
  end_reason,
  write_state,
}: Pick<GateSummary, 'state' | 'end_reason' | 'write_state'>): Look {
  // Green would say that all went well, and only the write's outcome can say that.
  if (write_state) {
    const { label, ...outcome } = WRITE_STATES[write_state];
    return { ...outcome, label: `Approved, ${label.toLowerCase()}` };
  }
  return state === 'expired' && end_reason ? { label: 'Withdrawn', icon: Ban } : GATE_STATES[state];
}

export const RISKS: Record<Risk, Look> = {
  low: { label: 'Low risk' },
  medium: { label: 'Medium risk', tone: 'warn', icon: CircleAlert },
  high: { label: 'High risk', tone: 'bad', icon: TriangleAlert },
};

/** Who set a risk, in the few words that a list has room for. */
export function riskSourceLabel(source: string): string {
  return source === 'asker' ? 'self-rated' : 'by policy';
}
