import { Archive, CircleCheck, CircleSlash, CircleX, ClockAlert, Hourglass, ShieldOff } from 'lucide-react';
import type { Exception, RegisterEntry } from '#generated/api.ts';
import type { Look } from '#console/ui/badge.tsx';

export const ENTRY_STATES: Record<RegisterEntry['state'], Look> = {
  active: { label: 'In use', tone: 'ok', icon: CircleCheck },
  overdue: { label: 'Review overdue', tone: 'warn', icon: ClockAlert },
  retired: { label: 'Retired', icon: Archive },
};

const EXCEPTION_STATES: Record<Exception['state'], Look> = {
  pending: { label: 'Waiting for approval', tone: 'accent', icon: Hourglass },
  active: { label: 'In force', tone: 'warn', icon: ShieldOff },
  rejected: { label: 'Rejected', tone: 'bad', icon: CircleX },
  revoked: { label: 'Ended early', icon: CircleSlash },
  expired: { label: 'Expired', icon: ClockAlert },
};

export function lookOf({ state, rule_changed }: Exception): Look {
  return state === 'active' && rule_changed
    ? { label: 'Rule has changed', icon: CircleSlash }
    : EXCEPTION_STATES[state];
}
