import { getRouteApi, Link } from '@tanstack/react-router';
import { createQuerySerializer } from 'openapi-fetch';
import { ArrowUp, Download, Radio, SearchX, ShieldAlert } from 'lucide-react';
import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import { countOf, labelOf } from '#core/text/words.ts';
import type { AuditEntry } from '#generated/api.ts';
import { API_URL } from '#console/api/client.ts';
import { ActorName } from '#console/ui/avatar.tsx';
import { Status } from '#console/ui/badge.tsx';
import { Button, buttonClass } from '#console/ui/button.tsx';
import { ListTable } from '#console/ui/list-table.tsx';
import { Page, Toolbar } from '#console/ui/page.tsx';
import { RouteTabs } from '#console/ui/route-tabs.tsx';
import { Empty } from '#console/ui/states.tsx';
import type { Column } from '#console/ui/table.tsx';
import { Id } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import { AuditFilterFields } from './audit-filters.tsx';
import { kindLabel, kindsIn } from './kinds.ts';
import { actionLabel, RecordDialog } from './record-dialog.tsx';
import { useAuditTail } from './use-audit-tail.ts';

const route = getRouteApi('/_staff/control/audit');

const COLUMNS: Column<AuditEntry>[] = [
  { header: 'No.', className: 'w-16', cell: ({ seq_no }) => <Id>{String(seq_no)}</Id> },
  {
    header: 'Record',
    className: 'whitespace-nowrap',
    cell: ({ seq_no, record }) => (
      <Link
        data-row-link
        from="/control/audit"
        to="."
        search={(filters) => ({ ...filters, record: String(seq_no) })}
        className="font-medium outline-none"
      >
        {record ? (
          kindLabel(record.kind)
        ) : (
          <Status tone="bad" icon={ShieldAlert} label="Not a valid record" />
        )}
      </Link>
    ),
  },
  { header: 'Actor', className: 'max-w-48', cell: ({ actor }) => <ActorName actor={actor} /> },
  {
    header: 'Action',
    className: 'max-w-56 truncate max-xl:hidden',
    cell: ({ record }) => record && actionLabel(record),
  },
  {
    header: 'Target',
    className: 'max-w-64 truncate max-lg:hidden',
    cell: ({ record }) =>
      record && (
        <>
          {labelOf(record.target.type)} <Id>{record.target.id}</Id>
        </>
      ),
  },
  {
    header: 'Case',
    className: 'whitespace-nowrap max-md:hidden',
    cell: ({ record }) =>
      record?.lineage.case_id && (
        <Link
          to="/cases/$id"
          params={{ id: record.lineage.case_id }}
          search={{ card: String(record.seq_no) }}
          className="link"
        >
          {record.lineage.case_id}
        </Link>
      ),
  },
  {
    header: 'When',
    className: 'text-right text-muted',
    cell: ({ record }) => record && <Time inRow at={record.at} />,
  },
];

export function AuditPage(): ReactNode {
  const { record, ...search } = route.useSearch();
  const navigate = route.useNavigate();
  const filters = { ...search, kind: search.kind ? kindsIn(search.kind) : undefined };
  const { list, unseen, showNewest } = useAuditTail(filters);
  const frame = useRef<HTMLDivElement>(null);
  const [isPointedAt, setPointedAt] = useState(false);
  const [isScrolled, setScrolled] = useState(false);

  const isReading = isPointedAt || isScrolled || record !== undefined;
  const follow = useEffectEvent(showNewest);
  useEffect(() => {
    if (unseen > 0 && !isReading) follow();
  }, [unseen, isReading]);

  function jumpToNewest(): void {
    showNewest();
    frame.current?.querySelector('table')?.scrollIntoView();
  }

  const actions = (
    <>
      {unseen > 0 && isReading ? (
        <Button size="sm" variant="primary" icon={ArrowUp} onClick={jumpToNewest}>
          {countOf(unseen, 'new record')}
        </Button>
      ) : (
        <span className="px-2 text-muted">
          <Status tone="ok" icon={Radio} label="Following" />
        </span>
      )}
      <a
        download
        href={`${API_URL}/control/audit/export?${createQuerySerializer()(filters)}`}
        className={buttonClass({ size: 'sm' })}
      >
        <Download aria-hidden className="size-3.5" />
        Export these records
      </a>
    </>
  );
  return (
    <Page title="Control" subheader={<RouteTabs of="Control" />} actions={actions}>
      <Toolbar>
        <AuditFilterFields />
      </Toolbar>
      <div
        ref={frame}
        className="flex min-h-0 flex-1 flex-col"
        onPointerMove={({ target }) => setPointedAt((target as Element).closest('table') !== null)}
        onPointerLeave={() => setPointedAt(false)}
        onScrollCapture={({ target }) => setScrolled((target as Element).scrollTop > 0)}
      >
        <ListTable
          label="Ledger records"
          list={list}
          columns={COLUMNS}
          rowKey={({ seq_no }) => seq_no}
          empty={
            <Empty icon={SearchX} title="No record matches">
              One that does will appear here as it is written.
            </Empty>
          }
        />
      </div>
      {record && (
        <RecordDialog
          position={record}
          onGo={(next) => void navigate({ search: { ...search, record: next }, replace: true })}
        />
      )}
    </Page>
  );
}
