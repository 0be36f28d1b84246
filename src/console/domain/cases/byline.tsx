import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Actor, CaseLink } from '#generated/api.ts';
import { ActorName } from '#console/ui/avatar.tsx';
import { Text } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';

export function CaseReference({ id, title }: Pick<CaseLink, 'id' | 'title'>): ReactNode {
  return (
    <Link to="/cases/$id" params={{ id }} className="link">
      <Text>{title}</Text>
    </Link>
  );
}

interface BylineProps {
  by: Actor;
  verb: string;
  at: string;
  onCase?: CaseLink | null;
}

/** "Support agent asked 5 min ago on …", for the head of a Review. */
export function Byline({ by, verb, at, onCase }: BylineProps): ReactNode {
  return (
    <>
      <span className="max-w-full font-medium text-ink">
        <ActorName actor={by} />
      </span>
      <span className="min-w-0">
        {verb} <Time at={at} />{' '}
        {onCase && (
          <>
            on <CaseReference {...onCase} />
          </>
        )}
      </span>
    </>
  );
}
