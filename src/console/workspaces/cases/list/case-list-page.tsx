import { useInfiniteQuery } from '@tanstack/react-query';
import { getRouteApi, Link } from '@tanstack/react-router';
import { Layers, Plus, SearchX } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { pagedList } from '#console/api/client.ts';
import { useMissingRole } from '#console/api/me.ts';
import { useModuleOptions } from '#console/domain/cases/modules.ts';
import { useDirectoryOptions } from '#console/domain/cases/use-directory-options.ts';
import { Button, buttonClass } from '#console/ui/button.tsx';
import { Select } from '#console/ui/fields.tsx';
import { useHotkey } from '#console/ui/hotkeys.ts';
import { ListTable } from '#console/ui/list-table.tsx';
import { Page, Toolbar } from '#console/ui/page.tsx';
import { SearchField } from '#console/ui/search-field.tsx';
import { Segmented } from '#console/ui/segmented.tsx';
import { Empty } from '#console/ui/states.tsx';
import { ACTIVE_STATES } from '#core/cases/case-rules.ts';
import type { CaseState } from '#generated/api.ts';
import { CASE_COLUMNS } from './case-columns.tsx';
import { NewCaseDialog } from './new-case-dialog.tsx';

const route = getRouteApi('/_staff/cases/');

const STATES: Record<'active' | 'ended', CaseState[]> = {
  active: ACTIVE_STATES,
  ended: ['closed', 'cancelled'],
};
const VIEWS = [
  { value: 'all', label: 'All' },
  { value: 'active', label: 'Active' },
  { value: 'ended', label: 'Ended' },
] as const;

function Filters(): ReactNode {
  const modules = useModuleOptions('all');
  const search = route.useSearch();
  const navigate = route.useNavigate();
  const { owners, customers, teams } = useDirectoryOptions();
  const set = (change: typeof search): void =>
    void navigate({ search: (current) => ({ ...current, ...change }), replace: 'q' in change });
  return (
    <Toolbar>
      <Segmented
        label="Show"
        options={VIEWS}
        value={search.show ?? 'all'}
        onChange={(show) => set({ show: show === 'all' ? undefined : show })}
      />
      <SearchField label="Search cases" value={search.q} onChange={(q) => set({ q })} />
      <Select
        hideLabel
        label="Module"
        options={[{ value: '' as const, label: 'Any module' }, ...modules]}
        value={search.module ?? ''}
        onChange={(module) => set({ module: module || undefined })}
      />
      <Select
        hideLabel
        label="Owner"
        className="max-w-40"
        options={owners('Any owner')}
        value={search.owner ?? ''}
        onChange={(owner) => set({ owner })}
      />
      <Select
        hideLabel
        label="Customer"
        className="max-w-40"
        options={customers('Any customer')}
        value={search.customer ?? ''}
        onChange={(customer) => set({ customer })}
      />
      {teams('').length > 1 && (
        <Select
          hideLabel
          label="Team"
          className="max-w-40"
          options={teams('Any team')}
          value={search.team ?? ''}
          onChange={(team) => set({ team })}
        />
      )}
    </Toolbar>
  );
}

export function CaseListPage(): ReactNode {
  const search = route.useSearch();
  const { q, show, module, owner, customer, team } = search;
  const list = useInfiniteQuery(
    pagedList('/cases', {
      query: {
        q,
        module,
        state: show && STATES[show],
        owner_id: owner,
        customer_id: customer,
        team_id: team,
      },
    }),
  );
  const [isCreating, setCreating] = useState(false);
  const missingRole = useMissingRole('openCase');
  useHotkey('n', () => setCreating(!missingRole));

  const empty = Object.values(search).some(Boolean) ? (
    <Empty
      icon={SearchX}
      title="No case matches"
      action={
        <Link to="/cases" className={buttonClass()}>
          Clear the filters
        </Link>
      }
    />
  ) : (
    <Empty icon={Layers} title="No cases yet">
      An engineer opens a case here, an agent through the API, and a customer by sending a request.
    </Empty>
  );
  return (
    <Page
      title="Cases"
      actions={
        <Button variant="primary" icon={Plus} disabledReason={missingRole} onClick={() => setCreating(true)}>
          New case
        </Button>
      }
    >
      <Filters />
      <ListTable label="Cases" list={list} columns={CASE_COLUMNS} rowKey={({ id }) => id} empty={empty} />
      {isCreating && <NewCaseDialog onClose={() => setCreating(false)} />}
    </Page>
  );
}
