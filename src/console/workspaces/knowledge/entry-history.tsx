import { useInfiniteQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { KnowledgeProposalSummary } from '#generated/api.ts';
import { api, pagedList } from '#console/api/client.ts';
import { ContentDiff } from '#console/domain/knowledge/content-diff.tsx';
import { CHANGE_KINDS } from '#console/domain/knowledge/looks.ts';
import { ShowMore } from '#console/ui/list-table.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Text } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';

function VersionDiff({ id }: { id: string }): ReactNode {
  const query = api.useQuery('get', '/knowledge/proposals/{id}', { params: { path: { id } } });
  return (
    <div className="space-y-3 px-3 pt-1 pb-3 pl-8.5">
      <Loaded query={query}>
        {({ packet }) => <ContentDiff before={packet.before} after={packet.after} />}
      </Loaded>
      <Link to="/knowledge/proposals/$id" params={{ id }} className="link inline-block py-0.5">
        Open {id}
      </Link>
    </div>
  );
}

function Version({
  proposal,
  isLatest,
}: {
  proposal: KnowledgeProposalSummary;
  isLatest: boolean;
}): ReactNode {
  const { id, base_version, kind, reason, proposed_by, settled } = proposal;
  const [isOpen, setOpen] = useState(isLatest);
  return (
    <li>
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
        className="flex w-full items-start gap-2 rounded-lg px-3 py-2.5 text-left -outline-offset-2"
      >
        <ChevronRight
          aria-hidden
          className={`mt-0.75 size-3.5 shrink-0 text-muted ${isOpen ? 'rotate-90' : ''}`}
        />
        <span className="min-w-0 flex-1">
          <span className="font-medium">Version {base_version + 1}</span> · <Text>{reason}</Text>
          <span className="block text-muted">
            {CHANGE_KINDS[kind].label} by {proposed_by.name}, accepted by {settled?.by.name}
          </span>
        </span>
        <span className="text-muted">{settled && <Time inRow at={settled.at} />}</span>
      </button>
      {isOpen && <VersionDiff id={id} />}
    </li>
  );
}

export function EntryHistory({ id }: { id: string }): ReactNode {
  const list = useInfiniteQuery(
    pagedList('/knowledge/proposals', { query: { entry_id: id, state: 'accepted' } }),
  );
  return (
    <Loaded query={list}>
      {({ pages }) => (
        <div>
          <ol aria-label="Versions" className="box divide-y">
            {pages
              .flatMap(({ items }) => items)
              .map((proposal, index) => (
                <Version key={proposal.id} proposal={proposal} isLatest={index === 0} />
              ))}
          </ol>
          <ShowMore list={list} />
        </div>
      )}
    </Loaded>
  );
}
