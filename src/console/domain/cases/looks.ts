import { ChevronsUp, ChevronUp, CircleCheck, CircleDot, CirclePause, CircleSlash } from 'lucide-react';
import type { CaseState, Priority } from '#generated/api.ts';
import type { Look } from '#console/ui/badge.tsx';

export const CASE_STATES: Record<CaseState, Look> = {
  open: { label: 'Open', tone: 'accent', icon: CircleDot },
  paused: { label: 'Paused', tone: 'warn', icon: CirclePause },
  closed: { label: 'Closed', tone: 'ok', icon: CircleCheck },
  cancelled: { label: 'Cancelled', icon: CircleSlash },
};

export const PRIORITIES: Record<Priority, Look> = {
  low: { label: 'Low' },
  normal: { label: 'Normal' },
  high: { label: 'High', tone: 'warn', icon: ChevronUp },
  urgent: { label: 'Urgent', tone: 'bad', icon: ChevronsUp },
};
