import { useInfiniteQuery } from '@tanstack/react-query';
import { Plus, ShieldOff } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Exception } from '#generated/api.ts';
import { pagedList } from '#console/api/client.ts';
import { useMissingRole } from '#console/api/me.ts';
import { DialogButton } from '#console/ui/dialog-button.tsx';
import { lookOf } from '#console/domain/control/looks.ts';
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
import { RequestDialog } from './request-dialog.tsx';

const COLUMNS: Column<Exception>[] = [
  { header: 'Id', className: 'w-20 max-sm:hidden', cell: ({ id }) => <Id>{id}</Id> },
  {
    header: 'Exception',
    className: 'w-full max-w-0',
    cell: ({ id, terms }) => (
      <TitleCell
        to="/control/exceptions/$id"
        id={id}
        title={`Waive ${terms.rule} for ${terms.target_name}`}
        detail={terms.reason}
      />
    ),
  },
  { header: 'State', cell: (exception) => <Status {...lookOf(exception)} /> },
  {
    header: 'Asked by',
    className: 'max-w-48 max-xl:hidden',
    cell: ({ requested_by }) => <ActorName actor={requested_by} />,
  },
  {
    header: 'Decided by',
    className: 'max-w-48 max-lg:hidden',
    cell: ({ decided_by }) => <ActorName actor={decided_by} absent="–" />,
  },
  {
    header: 'Expiry',
    className: 'text-right text-muted max-sm:hidden',
    cell: ({ terms }) => <Time inRow at={terms.expires_at} />,
  },
];

export function ExceptionListPage(): ReactNode {
  const list = useInfiniteQuery(pagedList('/control/exceptions'));
  const ask = (
    <DialogButton
      size="sm"
      variant="primary"
      icon={Plus}
      disabledReason={useMissingRole('requestException')}
      dialog={(close) => <RequestDialog onClose={close} />}
    >
      Ask for an exception
    </DialogButton>
  );
  const empty = (
    <Empty icon={ShieldOff} title="No exceptions">
      Every rule applies in full. When one gate or hold rule must give way for a while, ask here, and a second
      person decides.
    </Empty>
  );
  return (
    <Page title="Control" subheader={<RouteTabs of="Control" />} actions={ask}>
      <ListTable label="Exceptions" list={list} columns={COLUMNS} rowKey={({ id }) => id} empty={empty} />
    </Page>
  );
}
