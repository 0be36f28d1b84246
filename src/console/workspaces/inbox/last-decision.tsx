import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { InboxKind } from '#generated/api.ts';
import { viewOf } from './item-views.ts';

export interface Decided {
  id: string;
  kind: InboxKind;
  summary: string;
}

/** Stays after the Inbox has moved on, and follows the decision to its outcome. */
export function LastDecision({ decided }: { decided: Decided | undefined }): ReactNode {
  const Sequel = decided && viewOf(decided.kind)?.Sequel;
  return (
    <p
      role="status"
      aria-label="Your last decision"
      className="line-clamp-2 min-w-0 text-muted max-lg:order-last max-lg:basis-full max-lg:empty:sr-only lg:line-clamp-1 lg:flex-[100] lg:text-right"
    >
      {decided && (
        <>
          <span className="mr-1.5">
            {decided.summary}:{' '}
            <Link to="/inbox" search={{ item: decided.id }} className="link">
              {decided.id}
            </Link>
          </span>{' '}
          {Sequel && <Sequel id={decided.id} />}
        </>
      )}
    </p>
  );
}
