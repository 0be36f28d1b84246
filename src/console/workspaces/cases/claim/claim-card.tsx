import { clsx } from 'clsx';
import { Bot, CircleDashed, Eye, History, type LucideIcon } from 'lucide-react';
import { useId, useState, type ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { CLAIM_STATES } from '#console/domain/claims/looks.ts';
import { Badge } from '#console/ui/badge.tsx';
import { Button } from '#console/ui/button.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Section } from '#console/ui/page.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Id, Prose, Text } from '#console/ui/text.tsx';
import { TONE_FILL, TONE_TEXT } from '#console/ui/tone.ts';
import { CHOSEN_BY } from '#core/claims/chosen-by.ts';
import type { Claim, ClaimState } from '#generated/api.ts';
import type { CardOf } from '../cards/card-view.ts';
import { ClaimFooter } from './claim-footer.tsx';
import { Observed } from './observed.tsx';
import { TimeLine } from './time-line.tsx';

const MEANINGS: Record<ClaimState, string> = {
  checking: 'Countersign is looking at the target systems.',
  verified: 'Someone other than the agent checked, and found it done.',
  unverified: 'It may be true, but it has not been proven.',
  refuted: 'An independent check found something else.',
};

function VerdictBand({ claim: { id, state, chosen_by } }: { claim: Claim }): ReactNode {
  const { label, tone, icon: Icon } = CLAIM_STATES[state];
  return (
    <div className={clsx('flex items-center gap-3 px-4 py-3', TONE_FILL[tone])}>
      <Icon
        aria-hidden
        strokeWidth={1.75}
        className={clsx('size-7 shrink-0', TONE_TEXT[tone], state === 'checking' && 'animate-spin')}
      />
      <div className="min-w-0 flex-1">
        <div className={clsx('flex flex-wrap items-baseline gap-x-1.5', TONE_TEXT[tone])}>
          <h2 className="text-[16px]/5 font-semibold">{label}</h2>
          {chosen_by && <span className="font-medium">{CHOSEN_BY[chosen_by]}</span>}
        </div>
        <p>
          {chosen_by === 'agent'
            ? 'The server found what the agent said it would. It looked at nothing else.'
            : MEANINGS[state]}
        </p>
      </div>
      <Id>{id}</Id>
    </div>
  );
}

function Side({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon;
  title: string;
  children: ReactNode;
}): ReactNode {
  const id = useId();
  return (
    <div role="group" aria-labelledby={id} className="min-w-0 space-y-1.5 px-4 py-3.5 text-base">
      <h3 id={id} className="flex items-center gap-1.5 text-xs font-semibold text-muted">
        <Icon aria-hidden className="size-3.5" /> {title}
      </h3>
      {children}
    </div>
  );
}

function Caveats({ claim: { remarks, verdict, state } }: { claim: Claim }): ReactNode {
  const unmet = state === 'checking' ? [] : (verdict?.unmet ?? []);
  if (remarks.length + unmet.length === 0) return null;
  return (
    <div className="space-y-3 px-4 py-3.5">
      {remarks.map(({ message }, index) => (
        <Notice quiet key={index} tone="warn">
          <Text>{message}</Text>
        </Notice>
      ))}
      {unmet.length > 0 && (
        <Section minor level={3} title="What is unmet">
          <ul className="space-y-1">
            {unmet.map((gap) => (
              <li key={gap} className="flex gap-2">
                <CircleDashed aria-hidden className="mt-0.75 size-3.5 shrink-0 text-warn" />
                <span className="min-w-0 wrap-anywhere">
                  <Text>{gap}</Text>
                </span>
              </li>
            ))}
          </ul>
        </Section>
      )}
    </div>
  );
}

function ClaimSheet({ claim }: { claim: Claim }): ReactNode {
  return (
    <div className="@container box divide-y overflow-hidden text-sm">
      <VerdictBand claim={claim} />
      <div className="grid @max-md:divide-y @md:grid-cols-2 @md:divide-x">
        <Side icon={Bot} title="The agent says">
          <Prose>{claim.claimed_outcome}</Prose>
        </Side>
        <Side icon={Eye} title="What was observed">
          <Observed claim={claim} />
        </Side>
      </div>
      <Caveats claim={claim} />
      {claim.mutations.length + claim.evidence.length > 0 && (
        <div className="p-4">
          <TimeLine claim={claim} />
        </div>
      )}
      <ClaimFooter claim={claim} />
    </div>
  );
}

/** Folded, so that an old verdict is never taken for the one that governs. */
function ReplacedClaim({ claim }: { claim: Claim }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <div className="box flex flex-wrap items-center gap-2 px-3 py-1.5 text-sm text-muted">
        <History aria-hidden className="size-4" />
        {claim.id} was replaced by {claim.superseded_by}.
        {claim.verdict && <Badge label={`Was ${claim.state}`} />}
        <Button
          size="sm"
          variant="quiet"
          className="ml-auto"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          {isOpen ? 'Hide' : 'Show'} {claim.id}
        </Button>
      </div>
      {isOpen && <ClaimSheet claim={claim} />}
    </>
  );
}

export function ClaimCard({ card }: { card: CardOf<'claim'> }): ReactNode {
  return (
    <Loaded query={api.useQuery('get', '/claims/{id}', { params: { path: { id: card.payload.claim_id } } })}>
      {(claim) => (claim.superseded_by ? <ReplacedClaim claim={claim} /> : <ClaimSheet claim={claim} />)}
    </Loaded>
  );
}
