import {
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleSlash,
  CircleX,
  ClockAlert,
  Hourglass,
} from 'lucide-react';
import type {
  ClaimState,
  Handover,
  HandoverPacketCompletion,
  HandoverPacketProofLevel,
  HandoverState,
} from '#generated/api.ts';
import type { Look } from '#console/ui/badge.tsx';

const STATES: Record<HandoverState, Look> = {
  requested: { label: 'Waits for an answer', tone: 'warn', icon: Hourglass },
  accepted: { label: 'Under way', tone: 'accent', icon: CircleDot },
  rejected: { label: 'Rejected', tone: 'bad', icon: CircleX },
  expired: { label: 'Expired', icon: ClockAlert },
  withdrawn: { label: 'Withdrawn', icon: CircleSlash },
  completed: { label: 'Reported back', tone: 'ok', icon: CircleCheck },
};

export const RESULTS: Record<HandoverPacketCompletion['result'], Look> = {
  done: { label: 'Done', tone: 'ok', icon: CircleCheck },
  partial: { label: 'Partly done', tone: 'warn', icon: CircleDashed },
  failed: { label: 'Failed', tone: 'bad', icon: CircleX },
};

/** Weakest first. */
export const PROOF_LEVELS: Record<HandoverPacketProofLevel, string> = {
  stated: 'Not checked',
  inspected: 'Read in the code or data',
  dry_run: 'Run without effect',
  read_back: 'Read back from the target',
  customer_surface: 'Seen where the customer sees it',
};

/** A report is its reporter's word. Only a verified claim makes it a green Done. */
const REPORTED_DONE: Record<ClaimState | 'none', Look> = {
  verified: RESULTS.done,
  refuted: { label: 'Reported done, but refuted', tone: 'bad', icon: CircleX },
  unverified: { label: 'Reported done, unverified', tone: 'warn', icon: CircleDashed },
  checking: { label: 'Reported done, being checked', tone: 'warn', icon: Hourglass },
  none: { label: 'Reported done', icon: CircleCheck },
};

export function lookOf({ state, sub_case_claim, packet: { completion } }: Handover): Look {
  if (completion?.result === 'done') return REPORTED_DONE[sub_case_claim ?? 'none'];
  return completion ? RESULTS[completion.result] : STATES[state];
}
