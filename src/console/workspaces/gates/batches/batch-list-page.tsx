import { useInfiniteQuery } from '@tanstack/react-query';
import { Layers } from 'lucide-react';
import type { ReactNode } from 'react';
import { countOf } from '#core/text/words.ts';
import type { BatchSummary } from '#generated/api.ts';
import { pagedList } from '#console/api/client.ts';
import { BATCH_STATES } from '#console/domain/writes/looks.ts';
import { ActorName } from '#console/ui/avatar.tsx';
import { Status } from '#console/ui/badge.tsx';
import { ListTable } from '#console/ui/list-table.tsx';
import { Page } from '#console/ui/page.tsx';
import { RouteTabs } from '#console/ui/route-tabs.tsx';
import { Empty } from '#console/ui/states.tsx';
import type { Column } from '#console/ui/table.tsx';
import { Id } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import { TitleCell } from '#console/ui/title-cell.tsx';

function tally({ size, released }: BatchSummary): string {
  return released === null ? countOf(size, 'held write') : `${released} released, ${size - released} struck`;
}

const COLUMNS: Column<BatchSummary>[] = [
  { header: 'Id', className: 'w-20 max-sm:hidden', cell: ({ id }) => <Id>{id}</Id> },
  {
    header: 'Batch',
    className: 'w-full max-w-0',
    cell: (batch) => (
      <TitleCell to="/gates/batches/$id" id={batch.id} title={batch.title} detail={tally(batch)} />
    ),
  },
  { header: 'State', cell: ({ state }) => <Status {...BATCH_STATES[state]} /> },
  {
    header: 'Decided by',
    className: 'max-w-48 max-lg:hidden',
    cell: ({ decided_by }) => <ActorName actor={decided_by} absent="–" />,
  },
  {
    header: 'Opened',
    className: 'text-right text-muted max-sm:hidden',
    cell: ({ opened_at }) => <Time inRow at={opened_at} />,
  },
];

export function BatchListPage(): ReactNode {
  const list = useInfiniteQuery(pagedList('/batches'));
  const empty = (
    <Empty icon={Layers} title="No batches yet">
      Writes that policy holds gather here, one batch for each shape, to be released in one decision.
    </Empty>
  );
  return (
    <Page title="Gates" subheader={<RouteTabs of="Gates" />}>
      <ListTable label="Batches" list={list} columns={COLUMNS} rowKey={({ id }) => id} empty={empty} />
    </Page>
  );
}
