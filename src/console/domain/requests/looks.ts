import {
  CircleCheck,
  CircleDot,
  CirclePause,
  CircleSlash,
  ClipboardCheck,
  Inbox,
  MessageCircleQuestionMark,
  Undo2,
} from 'lucide-react';
import type { RequestStatus } from '#generated/api.ts';
import type { Look } from '#console/ui/badge.tsx';

/** In the customer's words. */
export const REQUEST_STATUSES: Record<RequestStatus, Look> = {
  received: { label: 'Received', icon: Inbox },
  in_progress: { label: 'In progress', tone: 'accent', icon: CircleDot },
  on_hold: { label: 'On hold', icon: CirclePause },
  needs_answer: { label: 'Needs your answer', tone: 'warn', icon: MessageCircleQuestionMark },
  needs_acceptance: { label: 'Ready for you to check', tone: 'warn', icon: ClipboardCheck },
  returned: { label: 'Back with us', tone: 'accent', icon: Undo2 },
  accepted: { label: 'Accepted', tone: 'ok', icon: CircleCheck },
  closed: { label: 'Closed', icon: CircleCheck },
  cancelled: { label: 'Cancelled', icon: CircleSlash },
};

/** The same states, as the team would say them. */
export const REQUEST_STATUSES_FOR_STAFF: Record<RequestStatus, Look> = {
  ...REQUEST_STATUSES,
  needs_answer: { ...REQUEST_STATUSES.needs_answer, label: 'Waiting for their answer' },
  needs_acceptance: { ...REQUEST_STATUSES.needs_acceptance, label: 'Waiting for their acceptance' },
  returned: { ...REQUEST_STATUSES.returned, label: 'Returned', tone: 'bad' },
};
