import { useInfiniteQuery } from '@tanstack/react-query';
import { Bot, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { pagedList } from '#console/api/client.ts';
import { useMissingRole } from '#console/api/me.ts';
import { formatReviewDay, reachOf } from '#console/domain/control/entry-facts.tsx';
import { ENTRY_STATES } from '#console/domain/control/looks.ts';
import { ActorName } from '#console/ui/avatar.tsx';
import { Status } from '#console/ui/badge.tsx';
import { DialogButton } from '#console/ui/dialog-button.tsx';
import { ListTable } from '#console/ui/list-table.tsx';
import { Page, Toolbar } from '#console/ui/page.tsx';
import { RouteTabs } from '#console/ui/route-tabs.tsx';
import { Empty } from '#console/ui/states.tsx';
import type { Column } from '#console/ui/table.tsx';
import { TitleCell } from '#console/ui/title-cell.tsx';
import { labelOf } from '#core/text/words.ts';
import type { RegisterEntry } from '#generated/api.ts';
import { ConnectLink } from '../connect/connect-link.tsx';
import { NewEntryDialog } from './entry-dialog.tsx';

const COLUMNS: Column<RegisterEntry>[] = [
  {
    header: 'Name and purpose',
    className: 'w-full max-w-0',
    cell: ({ id, name, purpose }) => (
      <TitleCell to="/control/register/$id" id={id} title={name} detail={purpose} />
    ),
  },
  { header: 'Kind', className: 'max-sm:hidden', cell: ({ kind }) => labelOf(kind) },
  { header: 'State', cell: ({ state }) => <Status {...ENTRY_STATES[state]} /> },
  { header: 'Owner', className: 'max-w-48 max-lg:hidden', cell: ({ owner }) => <ActorName actor={owner} /> },
  {
    header: 'Reaches',
    className: 'max-w-48 truncate max-xl:hidden',
    cell: (entry) => (entry.kind === 'agent' ? reachOf(entry) : '–'),
  },
  {
    header: 'Review by',
    className: 'text-right whitespace-nowrap text-muted max-sm:hidden',
    cell: ({ state, review_by }) => (state === 'retired' ? '–' : formatReviewDay(review_by)),
  },
];

export function RegisterPage(): ReactNode {
  const list = useInfiniteQuery(pagedList('/control/register'));
  const missingRole = useMissingRole('addRegisterEntry');
  const add = (label: string): ReactNode => (
    <DialogButton
      size="sm"
      variant="primary"
      icon={Plus}
      disabledReason={missingRole}
      dialog={(close) => <NewEntryDialog onClose={close} />}
    >
      {label}
    </DialogButton>
  );
  const empty = (
    <Empty icon={Bot} title="Nothing is registered yet" action={add('Register your first agent')}>
      An agent needs an entry before it can have a token.
    </Empty>
  );
  return (
    <Page
      title="Control"
      subheader={<RouteTabs of="Control" />}
      actions={
        <>
          <ConnectLink />
          {add('Register an agent or model')}
        </>
      }
    >
      <Toolbar>
        <p className="text-muted">
          The N-12 register lists each agent and model in use: what it is for, who answers for it and what it
          may reach.
        </p>
      </Toolbar>
      <ListTable label="N-12 register" list={list} columns={COLUMNS} rowKey={({ id }) => id} empty={empty} />
    </Page>
  );
}
