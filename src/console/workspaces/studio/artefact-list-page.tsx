import { useInfiniteQuery } from '@tanstack/react-query';
import { getRouteApi } from '@tanstack/react-router';
import { FlaskConical, Plus, SearchX } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { ArtefactKind, ArtefactSummary } from '#generated/api.ts';
import { pagedList } from '#console/api/client.ts';
import { useMissingRole } from '#console/api/me.ts';
import { KIND_LOOKS, STAGES } from '#console/domain/studio/looks.ts';
import { Status } from '#console/ui/badge.tsx';
import { Button } from '#console/ui/button.tsx';
import { ListTable } from '#console/ui/list-table.tsx';
import { Page, Toolbar } from '#console/ui/page.tsx';
import { SearchField } from '#console/ui/search-field.tsx';
import { Segmented } from '#console/ui/segmented.tsx';
import { Empty } from '#console/ui/states.tsx';
import type { Column } from '#console/ui/table.tsx';
import { Time } from '#console/ui/time.tsx';
import { TitleCell } from '#console/ui/title-cell.tsx';
import { NewArtefactDialog } from './new-artefact-dialog.tsx';
import { UnfinishedRuns } from './unfinished-runs.tsx';

const route = getRouteApi('/_staff/studio/');

const FILTERS = [
  { value: 'all' as const, label: 'All' },
  ...Object.entries(KIND_LOOKS).map(([kind, { plural }]) => ({ value: kind as ArtefactKind, label: plural })),
];

const COLUMNS: Column<ArtefactSummary>[] = [
  {
    header: 'Name',
    className: 'w-full max-w-0',
    cell: ({ id, key, title }) => <TitleCell to="/studio/$id" id={id} title={title} detail={key} />,
  },
  { header: 'Kind', className: 'max-md:hidden', cell: ({ kind }) => <Status {...KIND_LOOKS[kind]} /> },
  {
    header: 'In force',
    className: 'whitespace-nowrap max-sm:hidden',
    cell: ({ published_version }) =>
      published_version ? `Version ${published_version}` : <span className="text-muted">Not yet</span>,
  },
  {
    header: 'Draft',
    cell: ({ draft_stage }) =>
      draft_stage ? <Status {...STAGES[draft_stage]} /> : <span className="text-muted">None</span>,
  },
  {
    header: 'Changed',
    className: 'text-right text-muted max-sm:hidden',
    cell: ({ updated_at }) => <Time inRow at={updated_at} />,
  },
];

export function ArtefactListPage(): ReactNode {
  const { q, kind } = route.useSearch();
  const navigate = route.useNavigate();
  const list = useInfiniteQuery(pagedList('/studio/artefacts', { query: { q, kind } }));
  const [isCreating, setCreating] = useState(false);
  const missingRole = useMissingRole('createArtefact');
  const empty = q ? (
    <Empty icon={SearchX} title="Nothing in Studio matches" />
  ) : (
    <Empty icon={FlaskConical} title="None of these yet">
      An engineer drafts one, tries it and evaluates it. A second person approves it, and an admin publishes
      it.
    </Empty>
  );
  return (
    <Page
      title="Studio"
      actions={
        <Button variant="primary" icon={Plus} disabledReason={missingRole} onClick={() => setCreating(true)}>
          New draft
        </Button>
      }
    >
      <UnfinishedRuns />
      <Toolbar>
        <Segmented
          label="Kind"
          options={FILTERS}
          value={kind ?? 'all'}
          onChange={(next) => void navigate({ search: { q, kind: next === 'all' ? undefined : next } })}
        />
        <SearchField
          label="Search Studio"
          value={q}
          onChange={(next) => void navigate({ search: { q: next, kind }, replace: true })}
        />
      </Toolbar>
      <ListTable label="Artefacts" list={list} columns={COLUMNS} rowKey={({ id }) => id} empty={empty} />
      {isCreating && (
        <NewArtefactDialog
          start={{ kind: kind === 'module_manifest' ? undefined : kind }}
          onClose={() => setCreating(false)}
        />
      )}
    </Page>
  );
}
