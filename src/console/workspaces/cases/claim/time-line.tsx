import { clsx } from 'clsx';
import { Database, FileCode, Mail, Rocket, Zap, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Claim, ClaimEvidence, ClaimMutation } from '#generated/api.ts';
import { Badge, type Look } from '#console/ui/badge.tsx';
import { Id, Text } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import { TONE_FILL, TONE_TEXT, type Tone } from '#console/ui/tone.ts';
import { Comparison } from './comparison.tsx';
import { SetAside } from './set-aside.tsx';
import { checkName, provenanceOf, standingOf } from './words.ts';

const KINDS: Record<ClaimMutation['kind'], { verb: string; icon: LucideIcon }> = {
  state_write: { verb: 'Wrote to', icon: Database },
  file_change: { verb: 'Changed', icon: FileCode },
  deployment: { verb: 'Deployed', icon: Rocket },
  message_sent: { verb: 'Sent a message to', icon: Mail },
  other: { verb: 'Acted on', icon: Zap },
};

interface StepProps {
  icon: LucideIcon;
  /** A check is a filled circle, and a change an outlined square. */
  tone?: Tone;
  title: ReactNode;
  byline: ReactNode;
  at: string;
  badge?: Look;
  children?: ReactNode;
}

function Step({ icon: Icon, tone, title, byline, at, badge, children }: StepProps): ReactNode {
  return (
    <li className="relative flex gap-3 pb-4 before:absolute before:top-6 before:bottom-0 before:left-[11.5px] before:w-px before:bg-line-strong last:pb-0 last:before:hidden">
      <span
        className={clsx(
          'flex size-6 shrink-0 items-center justify-center',
          tone
            ? ['rounded-full', TONE_FILL[tone], TONE_TEXT[tone]]
            : 'rounded-md border border-line-strong text-muted',
        )}
      >
        <Icon aria-hidden className="size-3.5" />
      </span>
      <div className="min-w-0 flex-1 space-y-2 pt-0.5">
        <div className="flex items-start justify-between gap-3">
          <div className="min-w-0 wrap-anywhere">
            <p className="font-medium">{title}</p>
            <p className="text-xs/5 text-muted">
              {byline} · <Time inRow at={at} />
            </p>
          </div>
          {badge && <Badge {...badge} icon={undefined} />}
        </div>
        {children}
      </div>
    </li>
  );
}

function Target({ children }: { children: string }): ReactNode {
  return (
    <span className="font-mono text-xs font-normal">
      <Text>{children}</Text>
    </span>
  );
}

function ChangeStep({ claim, mutation }: { claim: Claim; mutation: ClaimMutation }): ReactNode {
  const { id, kind, target, title, governed, at } = mutation;
  const isCovered = claim.evidence.some(({ counts, covers }) => counts && covers.includes(id));
  return (
    <Step
      icon={KINDS[kind].icon}
      title={
        title ? (
          <>
            <Text>{title}</Text> <Id>{id}</Id>
          </>
        ) : (
          <>
            {KINDS[kind].verb} <Target>{target}</Target>
          </>
        )
      }
      byline={
        governed ? (
          'A governed write, from the write log'
        ) : (
          <>
            Declared by the agent as <Text>{id}</Text>
          </>
        )
      }
      at={at}
      badge={isCovered || !claim.verdict ? undefined : { label: 'Not proven', tone: 'warn' }}
    />
  );
}

function CheckStep({ claim, piece }: { claim: Claim; piece: ClaimEvidence }): ReactNode {
  const standing = standingOf(piece);
  const hasFailed = piece.counts && !piece.passes;
  const canBeSetAside = hasFailed && piece.source !== 'read_back' && !claim.superseded_by;
  return (
    <Step
      icon={standing.icon}
      tone={standing.tone}
      title={
        <>
          {checkName(piece.check_type)} of <Target>{piece.target}</Target>
        </>
      }
      byline={
        <Text>
          {provenanceOf(piece) + (piece.covers.length > 1 ? `, for ${piece.covers.join(', ')}` : '')}
        </Text>
      }
      at={piece.at}
      badge={standing}
    >
      {piece.why_not.length > 0 && (
        <p>
          <Text>{piece.why_not.map(({ message }) => message).join(' ')}</Text>
        </p>
      )}
      {hasFailed ? (
        <Comparison piece={piece} />
      ) : (
        <details className="-mt-1.5">
          <summary className="more py-1 text-xs">Show the values</summary>
          <Comparison piece={piece} />
        </details>
      )}
      {canBeSetAside && <SetAside claim={claim} piece={piece} />}
    </Step>
  );
}

/** The changes in the order in which they were made. A check follows the last change that it covers. */
export function TimeLine({ claim }: { claim: Claim }): ReactNode {
  const changes = claim.mutations.toSorted((a, b) => Date.parse(a.at) - Date.parse(b.at));
  const checksAfter = (change?: ClaimMutation): ReactNode[] =>
    claim.evidence
      .filter(({ covers }) => changes.findLast(({ id }) => covers.includes(id)) === change)
      .map((piece) => <CheckStep key={`check ${piece.id}`} claim={claim} piece={piece} />);
  return (
    <ol aria-label="Changes and their evidence">
      {changes.flatMap((change) => [
        <ChangeStep key={change.id} claim={claim} mutation={change} />,
        ...checksAfter(change),
      ])}
      {checksAfter(undefined)}
    </ol>
  );
}
