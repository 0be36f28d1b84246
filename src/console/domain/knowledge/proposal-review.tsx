import { Link } from '@tanstack/react-router';
import { GitMerge, TriangleAlert } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { hashJson } from '#core/json/hash.ts';
import { kindOfChange } from '#core/studio/knowledge-rules.ts';
import type { KnowledgeEntry, KnowledgePacket, KnowledgeProposal } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import { useMissingRole } from '#console/api/me.ts';
import { Badge } from '#console/ui/badge.tsx';
import { Button, buttonClass } from '#console/ui/button.tsx';
import { HashCheck } from '#console/ui/hash.tsx';
import { Markdown } from '#console/ui/markdown.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Section } from '#console/ui/page.tsx';
import { Review, type ItemProps } from '#console/ui/review.tsx';
import { Segmented } from '#console/ui/segmented.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Id, Prose } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import { RawJson } from '#console/ui/value.tsx';
import { Byline } from '../cases/byline.tsx';
import { ContentDiff } from './content-diff.tsx';
import { CHANGE_KINDS, PROPOSAL_STATES } from './looks.ts';
import { ProposalDecision, ProposalOutcome } from './proposal-decision.tsx';

const VIEWS = [
  { value: 'diff', label: 'Diff' },
  { value: 'preview', label: 'Preview' },
] as const;

function ConflictNotice({
  proposal: { id, packet },
  entry,
}: {
  proposal: KnowledgeProposal;
  entry: KnowledgeEntry;
}): ReactNode {
  const missingRole = useMissingRole('proposeKnowledge');
  const action = missingRole ? (
    <Button size="sm" icon={GitMerge} disabledReason={missingRole}>
      Bring it up to date
    </Button>
  ) : (
    <Link to="/knowledge/propose" search={{ replace: id }} className={buttonClass({ size: 'sm' })}>
      <GitMerge aria-hidden className="size-3.5" /> Bring it up to date
    </Link>
  );
  const title =
    entry.id === packet.entry_id
      ? 'The entry changed after this was proposed'
      : `${entry.id} has taken this title`;
  return (
    <Notice tone="warn" title={title} action={packet.after && action}>
      Version {entry.row_version}, by {entry.author.name}, was accepted <Time at={entry.updated_at} />.
      Accepting this as it stands would undo it.
    </Notice>
  );
}

function Change({ packet: { before, after } }: { packet: KnowledgePacket }): ReactNode {
  const [view, setView] = useState<'diff' | 'preview'>('diff');
  return (
    <Section
      level={3}
      title="Proposed change"
      actions={after && <Segmented label="Show" options={VIEWS} value={view} onChange={setView} />}
    >
      {view === 'preview' && after ? (
        <div className="box p-4">
          <Markdown>{after.body}</Markdown>
        </div>
      ) : (
        <ContentDiff before={before} after={after} />
      )}
    </Section>
  );
}

function LoadedProposal({
  proposal,
  onDecided,
}: Omit<ItemProps, 'id'> & { proposal: KnowledgeProposal }): ReactNode {
  const { packet, entry_id, settled } = proposal;
  const conflict = settled ? null : proposal.conflict;
  const hash = useMemo(() => hashJson(packet), [packet]);
  const eyebrow = (
    <>
      <Id>{proposal.id}</Id>
      <Badge {...PROPOSAL_STATES[proposal.state]} />
      <Badge label={CHANGE_KINDS[kindOfChange(packet)].label} />
      {conflict && <Badge tone="warn" icon={TriangleAlert} label="In conflict" />}
      {entry_id && (
        <Link to="/knowledge/$id" params={{ id: entry_id }} className="link ml-auto">
          Open the entry
        </Link>
      )}
    </>
  );
  return (
    <Review
      item={{ id: proposal.id, hash, isSettled: settled !== null }}
      eyebrow={eyebrow}
      title={(packet.after ?? packet.before)?.title ?? ''}
      byline={<Byline by={proposal.proposed_by} verb="proposed this" at={proposal.proposed_at} />}
      footer={
        settled ? (
          <>
            <ProposalOutcome proposal={proposal} />
            <div className="text-xs">
              <HashCheck computed={hash} stated={proposal.artefact_hash} />
            </div>
          </>
        ) : (
          <ProposalDecision proposal={proposal} hash={hash} onDecided={onDecided} />
        )
      }
    >
      {conflict && <ConflictNotice proposal={proposal} entry={conflict} />}
      <Section level={3} title="Why">
        <Prose className="text-base">{packet.reason}</Prose>
      </Section>
      <Change packet={packet} />
      {conflict && (
        <Section level={3} title="Accepted in the meantime">
          <ContentDiff
            before={conflict.id === packet.entry_id ? packet.before : null}
            after={conflict.retired ? null : conflict.content}
          />
        </Section>
      )}
      <RawJson value={packet} />
    </Review>
  );
}

/** A proposal to read and decide. The Inbox and Knowledge both show this. */
export function ProposalReview({ id, onDecided }: ItemProps): ReactNode {
  const query = api.useQuery('get', '/knowledge/proposals/{id}', { params: { path: { id } } });
  return (
    <Loaded query={query}>
      {(proposal) => <LoadedProposal key={id} proposal={proposal} onDecided={onDecided} />}
    </Loaded>
  );
}
