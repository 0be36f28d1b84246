import { useInfiniteQuery } from '@tanstack/react-query';
import { getRouteApi } from '@tanstack/react-router';
import { DatabaseZap, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { pagedList } from '#console/api/client.ts';
import { ListTable } from '#console/ui/list-table.tsx';
import { Page, Toolbar } from '#console/ui/page.tsx';
import { RouteTabs } from '#console/ui/route-tabs.tsx';
import { Segmented } from '#console/ui/segmented.tsx';
import { Empty } from '#console/ui/states.tsx';
import { LANDED_STATES, PENDING_STATES } from '#core/writes/states.ts';
import type { WriteState } from '#generated/api.ts';
import { RowHistory, RowSearchForm } from './row-history.tsx';
import { WRITE_COLUMNS } from './write-columns.tsx';

const route = getRouteApi('/_staff/gates/writes/');

const STATES: Record<'pending' | 'landed' | 'stopped', WriteState[]> = {
  pending: [...PENDING_STATES],
  landed: [...LANDED_STATES],
  stopped: ['rolled_back', 'refused', 'rejected', 'changes_requested', 'withdrawn'],
};
const VIEWS = [
  { value: 'all', label: 'All' },
  { value: 'pending', label: 'Pending' },
  { value: 'landed', label: 'Landed' },
  { value: 'stopped', label: 'Changed nothing' },
] as const;

export function WriteLogPage(): ReactNode {
  const { show, table, key } = route.useSearch();
  const row = table && key ? { table, key } : undefined;
  const navigate = route.useNavigate();
  const list = useInfiniteQuery(pagedList('/writes', { query: { state: show && STATES[show] } }));
  const empty = show ? (
    <Empty icon={SearchX} title="No write matches" />
  ) : (
    <Empty icon={DatabaseZap} title="No writes yet">
      Every change that an agent proposes to a connected system is listed here, with what became of it.
    </Empty>
  );
  return (
    <Page title="Gates" subheader={<RouteTabs of="Gates" />}>
      <Toolbar>
        {!row && (
          <Segmented
            label="Show"
            options={VIEWS}
            value={show ?? 'all'}
            onChange={(next) => void navigate({ search: { show: next === 'all' ? undefined : next } })}
          />
        )}
        <RowSearchForm
          key={`${table} ${key}`}
          row={row}
          onSearch={(search) => void navigate({ search: search ?? {} })}
        />
      </Toolbar>
      {row ? (
        <RowHistory row={row} />
      ) : (
        <ListTable label="Writes" list={list} columns={WRITE_COLUMNS} rowKey={({ id }) => id} empty={empty} />
      )}
    </Page>
  );
}
