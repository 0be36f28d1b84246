import { useInfiniteQuery } from '@tanstack/react-query';
import { getRouteApi } from '@tanstack/react-router';
import { Files, SearchX, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatBytes } from '#core/service/limits.ts';
import type { Paper, PaperFormat } from '#generated/api.ts';
import { pagedList } from '#console/api/client.ts';
import { kindOfPaper, PAPER_FORMATS } from '#console/domain/papers/looks.ts';
import { ActorName } from '#console/ui/avatar.tsx';
import { Status } from '#console/ui/badge.tsx';
import { Button } from '#console/ui/button.tsx';
import { Select, type Option } from '#console/ui/fields.tsx';
import { ListTable } from '#console/ui/list-table.tsx';
import { Page, Toolbar } from '#console/ui/page.tsx';
import { SearchField } from '#console/ui/search-field.tsx';
import { Empty } from '#console/ui/states.tsx';
import type { Column } from '#console/ui/table.tsx';
import { Id } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import { TitleCell } from '#console/ui/title-cell.tsx';

const route = getRouteApi('/_staff/papers/');

const FORMATS: Option<PaperFormat | ''>[] = [
  { value: '', label: 'Every format' },
  ...Object.entries(PAPER_FORMATS).map(([value, { label }]) => ({ value: value as PaperFormat, label })),
];

const COLUMNS: Column<Paper>[] = [
  { header: 'Id', className: 'w-20 max-sm:hidden', cell: ({ id }) => <Id>{id}</Id> },
  {
    header: 'Paper',
    className: 'w-full max-w-0',
    cell: ({ id, title, version, case: onCase }) => (
      <TitleCell
        to="/papers/$id"
        id={id}
        search={{ version: String(version) }}
        title={title}
        detail={`${onCase.id} · ${onCase.title}`}
      />
    ),
  },
  { header: 'Kind', className: 'max-sm:hidden', cell: (paper) => <Status {...kindOfPaper(paper)} /> },
  { header: 'Version', className: 'text-right max-sm:hidden', cell: ({ version }) => version },
  {
    header: 'Size',
    className: 'text-right whitespace-nowrap text-muted max-xl:hidden',
    cell: ({ bytes }) => formatBytes(bytes),
  },
  { header: 'By', className: 'max-w-48 max-xl:hidden', cell: ({ author }) => <ActorName actor={author} /> },
  {
    header: 'Stored',
    className: 'text-right text-muted',
    cell: ({ stored_at }) => <Time inRow at={stored_at} />,
  },
];

export function PaperListPage(): ReactNode {
  const search = route.useSearch();
  const { q, format, case: case_id } = search;
  const navigate = route.useNavigate();
  const narrow = (change: typeof search): void =>
    void navigate({ search: { ...search, ...change }, replace: 'q' in change });
  const list = useInfiniteQuery(pagedList('/papers', { query: { q, format, case_id } }));
  const empty =
    q || format || case_id ? (
      <Empty icon={SearchX} title="No paper matches" />
    ) : (
      <Empty icon={Files} title="No papers yet">
        Agents store their briefs, packets and notes here. An engineer can upload a file on any open case.
      </Empty>
    );
  return (
    <Page title="Papers">
      <Toolbar>
        <SearchField label="Search papers" value={q} onChange={(next) => narrow({ q: next })} />
        <Select
          hideLabel
          label="Format"
          options={FORMATS}
          value={format ?? ''}
          onChange={(next) => narrow({ format: next || undefined })}
        />
        {case_id && (
          <Button icon={X} onClick={() => narrow({ case: undefined })}>
            Only {case_id}
          </Button>
        )}
      </Toolbar>
      <ListTable label="Papers" list={list} columns={COLUMNS} rowKey={({ id }) => id} empty={empty} />
    </Page>
  );
}
