import { useInfiniteQuery } from '@tanstack/react-query';
import { getRouteApi } from '@tanstack/react-router';
import { GitPullRequest } from 'lucide-react';
import type { ReactNode } from 'react';
import type { KnowledgeProposalSummary } from '#generated/api.ts';
import { pagedList } from '#console/api/client.ts';
import { CHANGE_KINDS, PROPOSAL_STATES } from '#console/domain/knowledge/looks.ts';
import { ActorName } from '#console/ui/avatar.tsx';
import { Status } from '#console/ui/badge.tsx';
import { ListTable } from '#console/ui/list-table.tsx';
import { Toolbar } from '#console/ui/page.tsx';
import { Segmented } from '#console/ui/segmented.tsx';
import { Empty } from '#console/ui/states.tsx';
import type { Column } from '#console/ui/table.tsx';
import { Time } from '#console/ui/time.tsx';
import { TitleCell } from '#console/ui/title-cell.tsx';

const route = getRouteApi('/_staff/knowledge/proposals/');

const VIEWS = [
  { value: 'waiting', label: 'Waiting' },
  { value: 'all', label: 'All' },
] as const;

const COLUMNS: Column<KnowledgeProposalSummary>[] = [
  {
    header: 'Proposal',
    className: 'w-full max-w-0',
    cell: ({ id, title, kind, reason }) => (
      <TitleCell
        to="/knowledge/proposals/$id"
        id={id}
        title={title}
        detail={`${CHANGE_KINDS[kind].label} · ${reason}`}
      />
    ),
  },
  { header: 'State', cell: ({ state }) => <Status {...PROPOSAL_STATES[state]} /> },
  {
    header: 'By',
    className: 'max-w-48 max-xl:hidden',
    cell: ({ proposed_by }) => <ActorName actor={proposed_by} />,
  },
  {
    header: 'Proposed',
    className: 'text-right text-muted',
    cell: ({ proposed_at }) => <Time inRow at={proposed_at} />,
  },
];

export function ProposalList(): ReactNode {
  const { show } = route.useSearch();
  const navigate = route.useNavigate();
  const list = useInfiniteQuery(
    pagedList('/knowledge/proposals', { query: { state: show ? undefined : 'open' } }),
  );
  const empty = (
    <Empty icon={GitPullRequest} title={show ? 'No proposals yet' : 'No proposal is waiting'}>
      Every change to knowledge is proposed, and an approver decides on its diff.
    </Empty>
  );
  return (
    <>
      <Toolbar>
        <Segmented
          label="Show"
          options={VIEWS}
          value={show ?? 'waiting'}
          onChange={(next) => void navigate({ search: { show: next === 'all' ? next : undefined } })}
        />
      </Toolbar>
      <ListTable label="Proposals" list={list} columns={COLUMNS} rowKey={({ id }) => id} empty={empty} />
    </>
  );
}
