import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { CLAIM_STATES } from '#console/domain/claims/looks.ts';
import { Badge } from '#console/ui/badge.tsx';
import { Prose, Text } from '#console/ui/text.tsx';
import type { CardOf } from '../cards/card-view.ts';
import { checkName, STANDINGS } from './words.ts';

export function VerdictNote({ card: { payload } }: { card: CardOf<'verdict'> }): ReactNode {
  return (
    <>
      <p className="flex items-center gap-1.5">
        <Badge label={CLAIM_STATES[payload.previous].label} />
        <ArrowRight role="img" aria-label="became" className="size-3.5 text-muted" />
        <Badge {...CLAIM_STATES[payload.state]} />
      </p>
      <Prose>{payload.reason}</Prose>
    </>
  );
}

export function EvidenceNote({ card: { payload } }: { card: CardOf<'evidence'> }): ReactNode {
  return (
    <>
      <p className="flex items-baseline gap-2">
        <Badge {...STANDINGS[payload.outcome]} />
        <span className="min-w-0 wrap-anywhere">
          {checkName(payload.check_type)} of <Text>{payload.target}</Text>
        </span>
      </p>
      {payload.reason && <Prose>{payload.reason}</Prose>}
    </>
  );
}
