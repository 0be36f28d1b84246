import { CircleCheck, CircleX, CornerDownRight, Hourglass, Undo2 } from 'lucide-react';
import type { KnowledgeProposal, KnowledgeProposalState } from '#generated/api.ts';
import type { Look } from '#console/ui/badge.tsx';

export const PROPOSAL_STATES: Record<KnowledgeProposalState, Look> = {
  open: { label: 'Waiting', tone: 'accent', icon: Hourglass },
  accepted: { label: 'Accepted', tone: 'ok', icon: CircleCheck },
  rejected: { label: 'Rejected', tone: 'bad', icon: CircleX },
  changes_requested: { label: 'Changes requested', tone: 'warn', icon: Undo2 },
  withdrawn: { label: 'Withdrawn', icon: Undo2 },
  superseded: { label: 'Superseded', icon: CornerDownRight },
};

export const CHANGE_KINDS: Record<KnowledgeProposal['kind'], { label: string; consequence: string }> = {
  add: { label: 'New entry', consequence: 'Accept and give agents this entry' },
  change: { label: 'Change', consequence: 'Accept and give agents this version' },
  retire: { label: 'Retirement', consequence: 'Accept and hide this entry from agents' },
  restore: { label: 'Restoration', consequence: 'Accept and give agents this entry again' },
};
