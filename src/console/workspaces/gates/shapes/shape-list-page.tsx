import { useInfiniteQuery } from '@tanstack/react-query';
import { Shapes } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Shape } from '#generated/api.ts';
import { pagedList } from '#console/api/client.ts';
import { shapeLook } from '#console/domain/writes/looks.ts';
import { Status } from '#console/ui/badge.tsx';
import { ListTable } from '#console/ui/list-table.tsx';
import { Page } from '#console/ui/page.tsx';
import { RouteTabs } from '#console/ui/route-tabs.tsx';
import { Empty } from '#console/ui/states.tsx';
import type { Column } from '#console/ui/table.tsx';
import { Id } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import { TitleCell } from '#console/ui/title-cell.tsx';

const COLUMNS: Column<Shape>[] = [
  { header: 'Id', className: 'w-20 max-sm:hidden', cell: ({ id }) => <Id>{id}</Id> },
  {
    header: 'Shape',
    className: 'w-full max-w-0',
    cell: ({ id, version, shape }) => (
      <TitleCell
        to="/gates/shapes/$id"
        id={id}
        title={shape.title}
        detail={`${shape.name}, version ${version}, on ${shape.connector}`}
      />
    ),
  },
  { header: 'State', cell: (shape) => <Status {...shapeLook(shape)} /> },
  { header: 'Uses', className: 'text-right max-md:hidden', cell: ({ uses }) => uses },
  {
    header: 'Last used',
    className: 'text-right text-muted max-lg:hidden',
    cell: ({ last_used_at }) => (last_used_at ? <Time inRow at={last_used_at} /> : 'Never'),
  },
  {
    header: 'Expires',
    className: 'text-right text-muted max-sm:hidden',
    cell: ({ state, shape }) => (state === 'approved' ? <Time inRow at={shape.expires_at} /> : '–'),
  },
];

export function ShapeListPage(): ReactNode {
  const list = useInfiniteQuery(pagedList('/shapes'));
  const empty = (
    <Empty icon={Shapes} title="No shapes yet">
      A shape is an approved template for a write that comes up often. An agent proposes one, and it goes to a
      gate.
    </Empty>
  );
  return (
    <Page title="Gates" subheader={<RouteTabs of="Gates" />}>
      <ListTable label="Shapes" list={list} columns={COLUMNS} rowKey={({ id }) => id} empty={empty} />
    </Page>
  );
}
