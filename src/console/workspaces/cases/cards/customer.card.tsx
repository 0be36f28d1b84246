import { Eye } from 'lucide-react';
import type { ReactNode } from 'react';
import { Prose } from '#console/ui/text.tsx';
import type { RequestEntryKind } from '#generated/api.ts';
import type { CardOf, CardViews } from './card-view.ts';

const VERBS: Record<RequestEntryKind, string> = {
  request: 'sent the request',
  message: 'wrote to the team',
  answer: 'answered',
  accepted: 'accepted the work',
  returned: 'returned the work',
  reply: 'replied to the customer',
  question: 'put a question to the customer',
  summary: 'asked the customer to accept the work',
  withdrawn: 'changed the case, which withdrew the summary',
};

function Body({ card: { payload } }: { card: CardOf<'customer'> }): ReactNode {
  if (!payload.text) return null;
  return (
    <div className="space-y-1 rounded-lg bg-accent-soft px-3 py-2">
      <Prose>{payload.text}</Prose>
      <p className="flex items-center gap-1.5 text-xs text-muted">
        <Eye aria-hidden className="size-3" /> The customer sees this
      </p>
    </div>
  );
}

export const customerCards = {
  customer: { filter: 'With the customer', verb: ({ payload }) => VERBS[payload.entry], Body },
} satisfies CardViews;
