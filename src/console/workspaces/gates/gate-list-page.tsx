import { useInfiniteQuery } from '@tanstack/react-query';
import { getRouteApi } from '@tanstack/react-router';
import { SearchX, Stamp } from 'lucide-react';
import type { ReactNode } from 'react';
import { decidersOf } from '#core/review/gate-rules.ts';
import type { GateState, GateSummary } from '#generated/api.ts';
import { pagedList } from '#console/api/client.ts';
import { approvalsLabel } from '#console/domain/gates/gate-history.tsx';
import { gateLook, RISKS, riskSourceLabel } from '#console/domain/gates/looks.ts';
import { ActorName } from '#console/ui/avatar.tsx';
import { Badge, Status } from '#console/ui/badge.tsx';
import { ListTable } from '#console/ui/list-table.tsx';
import { Page, Toolbar } from '#console/ui/page.tsx';
import { RouteTabs } from '#console/ui/route-tabs.tsx';
import { SearchField } from '#console/ui/search-field.tsx';
import { Segmented } from '#console/ui/segmented.tsx';
import { Empty } from '#console/ui/states.tsx';
import type { Column } from '#console/ui/table.tsx';
import { Id } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import { TitleCell } from '#console/ui/title-cell.tsx';

const route = getRouteApi('/_staff/gates/');

const STATES: Record<'open' | 'past', GateState[]> = {
  open: ['open'],
  past: ['approved', 'rejected', 'changes_requested', 'superseded', 'expired'],
};
const VIEWS = [
  { value: 'all', label: 'All' },
  { value: 'open', label: 'Open' },
  { value: 'past', label: 'Past' },
] as const;

function DecidedBy({ gate }: { gate: GateSummary }): ReactNode {
  if (gate.state === 'open' && gate.approvals_required > 1)
    return <span className="text-muted">{approvalsLabel(gate)}</span>;
  const deciders = decidersOf(gate);
  if (deciders.length === 0) return <ActorName actor={null} absent="–" />;
  return deciders.map((actor) => (
    <div key={actor.id}>
      <ActorName actor={actor} />
    </div>
  ));
}

function RatedRisk({ gate: { risk, risk_source } }: { gate: GateSummary }): ReactNode {
  if (!risk || !risk_source) return null;
  return (
    <>
      <Badge {...RISKS[risk]} />
      <span className="block max-w-40 truncate text-xs/5 text-muted">
        {risk_source.includes('/') ? `by ${risk_source}` : riskSourceLabel(risk_source)}
      </span>
    </>
  );
}

const COLUMNS: Column<GateSummary>[] = [
  { header: 'Id', className: 'w-20 max-sm:hidden', cell: ({ id }) => <Id>{id}</Id> },
  {
    header: 'Gate',
    className: 'w-full max-w-0',
    cell: (gate) => <TitleCell to="/gates/$id" id={gate.id} title={gate.title} detail={gate.case.title} />,
  },
  {
    header: 'State',
    className: 'max-sm:*:whitespace-normal',
    cell: (gate) => <Status {...gateLook(gate)} />,
  },
  { header: 'Risk', className: 'max-md:hidden', cell: (gate) => <RatedRisk gate={gate} /> },
  {
    header: 'Asked by',
    className: 'max-w-48 max-[85rem]:hidden',
    cell: ({ requested_by }) => <ActorName actor={requested_by} />,
  },
  {
    header: 'Decided by',
    className: 'max-w-48 whitespace-nowrap max-xl:hidden',
    cell: (gate) => <DecidedBy gate={gate} />,
  },
  {
    header: 'Opened',
    className: 'text-right text-muted max-sm:hidden',
    cell: ({ opened_at }) => <Time inRow at={opened_at} />,
  },
];

export function GateListPage(): ReactNode {
  const { q, show } = route.useSearch();
  const navigate = route.useNavigate();
  const list = useInfiniteQuery(pagedList('/gates', { query: { q, state: show && STATES[show] } }));
  const empty =
    q || show ? (
      <Empty icon={SearchX} title="No gate matches" />
    ) : (
      <Empty icon={Stamp} title="No gates yet">
        An agent opens a gate when it needs a person’s decision before it goes on.
      </Empty>
    );
  return (
    <Page title="Gates" subheader={<RouteTabs of="Gates" />}>
      <Toolbar>
        <Segmented
          label="Show"
          options={VIEWS}
          value={show ?? 'all'}
          onChange={(next) => void navigate({ search: { q, show: next === 'all' ? undefined : next } })}
        />
        <SearchField
          label="Search gates"
          value={q}
          onChange={(next) => void navigate({ search: { q: next, show }, replace: true })}
        />
      </Toolbar>
      <ListTable label="Gates" list={list} columns={COLUMNS} rowKey={({ id }) => id} empty={empty} />
    </Page>
  );
}
