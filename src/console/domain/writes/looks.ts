import {
  Ban,
  CircleCheck,
  CircleHelp,
  CircleX,
  ClockAlert,
  CornerDownRight,
  Hourglass,
  Layers,
  Loader,
  MessageSquareDiff,
  OctagonPause,
  RotateCcw,
  Undo2,
} from 'lucide-react';
import type { BatchState, Shape, Write, WriteShapeForm, WriteState } from '#generated/api.ts';
import type { Look } from '#console/ui/badge.tsx';

export const WRITE_STATES: Record<WriteState, Look> = {
  gated: { label: 'At its gate', tone: 'accent', icon: Hourglass },
  held: { label: 'Held', tone: 'accent', icon: Layers },
  approved: { label: 'Waiting to run', tone: 'accent', icon: Hourglass },
  running: { label: 'Running', tone: 'accent', icon: Loader },
  unknown: { label: 'Outcome unknown', tone: 'warn', icon: CircleHelp },
  committed: { label: 'Committed', tone: 'ok', icon: CircleCheck },
  reverted: { label: 'Reverted', icon: Undo2 },
  rolled_back: { label: 'Rolled back', tone: 'warn', icon: RotateCcw },
  refused: { label: 'Refused', tone: 'bad', icon: Ban },
  rejected: { label: 'Rejected', tone: 'bad', icon: CircleX },
  changes_requested: { label: 'Changes requested', tone: 'warn', icon: MessageSquareDiff },
  withdrawn: { label: 'Withdrawn', icon: CornerDownRight },
};

/** An approved write that a stop, a paused case or its target keeps waiting is not about to run, and must not look so. */
export function writeLook({ state, waiting_for }: Pick<Write, 'state' | 'waiting_for'>): Look {
  return waiting_for ? { label: 'Held up', tone: 'warn', icon: OctagonPause } : WRITE_STATES[state];
}

export const BATCH_STATES: Record<BatchState, Look> = {
  open: { label: 'Held', tone: 'accent', icon: Layers },
  decided: { label: 'Decided', icon: CircleCheck },
  withdrawn: { label: 'Withdrawn', icon: CornerDownRight },
};

export const FORMS: Record<WriteShapeForm, string> = {
  A: 'In one transaction: all of it lands, or none',
  B: 'In one transaction, which is read back before it commits',
  E: 'With no transaction: what is sent cannot be taken back',
};

const SOON_MS = 7 * 86_400_000;

export function shapeLook({ state, expired, shape }: Shape): Look {
  if (state === 'proposed') return { label: 'At its gate', tone: 'accent', icon: Hourglass };
  if (state === 'declined') return { label: 'Not approved', icon: CircleX };
  if (state === 'revoked') return { label: 'Revoked', tone: 'bad', icon: Ban };
  if (expired) return { label: 'Expired', icon: ClockAlert };
  return Date.parse(shape.expires_at) - Date.now() < SOON_MS
    ? { label: 'Expires soon', tone: 'warn', icon: ClockAlert }
    : { label: 'In force', tone: 'ok', icon: CircleCheck };
}
