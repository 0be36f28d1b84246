import {
  CircleCheck,
  CircleX,
  ClockAlert,
  CornerDownRight,
  Hourglass,
  MessageSquareDiff,
  CircleAlert,
  TriangleAlert,
} from 'lucide-react';
import type { GateState, Risk } from '../../../generated/api.ts';
import type { Look } from '../../ui/badge.tsx';

export const GATE_STATES: Record<GateState, Look> = {
  open: { label: 'Open', tone: 'accent', icon: Hourglass },
  approved: { label: 'Approved', tone: 'ok', icon: CircleCheck },
  rejected: { label: 'Rejected', tone: 'bad', icon: CircleX },
  changes_requested: { label: 'Changes requested', tone: 'warn', icon: MessageSquareDiff },
  superseded: { label: 'Superseded', icon: CornerDownRight },
  expired: { label: 'Expired', icon: ClockAlert },
};

export const RISKS: Record<Risk, Look> = {
  low: { label: 'Low risk' },
  medium: { label: 'Medium risk', tone: 'warn', icon: CircleAlert },
  high: { label: 'High risk', tone: 'bad', icon: TriangleAlert },
};
