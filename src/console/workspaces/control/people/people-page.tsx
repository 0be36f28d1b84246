import { useInfiniteQuery } from '@tanstack/react-query';
import { getRouteApi, Link } from '@tanstack/react-router';
import { Bot, CircleSlash, SearchX, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { labelOf } from '#core/text/words.ts';
import type { RoleHolder } from '#generated/api.ts';
import { pagedList } from '#console/api/client.ts';
import { useMissingRole } from '#console/api/me.ts';
import { InviteButton } from '#console/domain/accounts/invite-button.tsx';
import { SignInMethod } from '#console/domain/accounts/sign-in-method.tsx';
import { DialogButton } from '#console/ui/dialog-button.tsx';
import { ActorName } from '#console/ui/avatar.tsx';
import { Badge } from '#console/ui/badge.tsx';
import { buttonClass } from '#console/ui/button.tsx';
import { ListTable } from '#console/ui/list-table.tsx';
import { Page, Toolbar } from '#console/ui/page.tsx';
import { RouteTabs } from '#console/ui/route-tabs.tsx';
import { SearchField } from '#console/ui/search-field.tsx';
import { Segmented } from '#console/ui/segmented.tsx';
import { Empty } from '#console/ui/states.tsx';
import type { Column } from '#console/ui/table.tsx';
import { Text } from '#console/ui/text.tsx';
import { VerifierDialog } from './access-dialogs.tsx';

const route = getRouteApi('/_staff/control/people/');

const GROUPS = [
  { value: 'staff', label: 'Staff' },
  { value: 'customers', label: 'Customers' },
  { value: 'machines', label: 'Agents and verifiers' },
] as const;

type Group = (typeof GROUPS)[number]['value'];

const NAME: Column<RoleHolder> = {
  header: 'Name',
  className: 'max-w-72',
  cell: (holder) => (
    <span className="flex items-center gap-2">
      <Link
        data-row-link
        to="/control/people/$id"
        params={{ id: holder.id }}
        className="min-w-0 font-medium outline-none"
      >
        <ActorName actor={holder} />
      </Link>
      {holder.disabled_at && <Badge icon={CircleSlash} label="Disabled" />}
    </span>
  ),
};
const EMAIL: Column<RoleHolder> = {
  header: 'E-mail',
  className: 'max-w-72 truncate text-muted max-md:hidden',
  cell: ({ email }) => <Text>{email ?? ''}</Text>,
};
const ROLES: Column<RoleHolder> = {
  header: 'Roles',
  cell: ({ roles }) => (
    <span className="flex flex-wrap gap-1">
      {roles.map((role) => (
        <Badge key={role} label={labelOf(role)} />
      ))}
    </span>
  ),
};
const CUSTOMER: Column<RoleHolder> = {
  header: 'Customer',
  cell: ({ customer }) => <Text>{customer?.name ?? ''}</Text>,
};
const TOKENS: Column<RoleHolder> = {
  header: 'Live tokens',
  className: 'text-right max-sm:hidden',
  cell: ({ live_tokens }) => live_tokens,
};

const SIGN_IN: Column<RoleHolder> = {
  header: 'Sign-in',
  className: 'max-lg:hidden',
  cell: ({ id }) => <SignInMethod personId={id} />,
};

const COLUMNS: Record<Group, Column<RoleHolder>[]> = {
  staff: [NAME, EMAIL, ROLES, SIGN_IN, TOKENS],
  customers: [NAME, EMAIL, CUSTOMER, SIGN_IN],
  machines: [NAME, ROLES, TOKENS],
};

function Nobody({ group, isSearching }: { group: Group; isSearching: boolean }): ReactNode {
  if (isSearching) return <Empty icon={SearchX} title="Nobody matches" />;
  if (group === 'customers') {
    return (
      <Empty icon={Users} title="No customers yet" action={<InviteButton />}>
        Invite someone as a customer, and they can send requests and accept the results.
      </Empty>
    );
  }
  return (
    <Empty
      icon={Bot}
      title="No agents or verifiers yet"
      action={
        <Link to="/control/register" className={buttonClass({ variant: 'primary' })}>
          Register an agent
        </Link>
      }
    >
      An agent gets its entry in the N-12 register first, and then a token.
    </Empty>
  );
}

export function PeoplePage(): ReactNode {
  const search = route.useSearch();
  const { q, group = 'staff' } = search;
  const navigate = route.useNavigate();
  const list = useInfiniteQuery(pagedList('/control/roles', { query: { q, group } }));
  const actions = (
    <>
      <DialogButton
        size="sm"
        disabledReason={useMissingRole('addVerifier')}
        dialog={(close) => <VerifierDialog onClose={close} />}
      >
        Add a verifier
      </DialogButton>
      <InviteButton size="sm" />
    </>
  );
  return (
    <Page title="Control" subheader={<RouteTabs of="Control" />} actions={actions}>
      <Toolbar>
        <Segmented
          label="Show"
          options={GROUPS}
          value={group}
          onChange={(next) => void navigate({ search: { q, group: next === 'staff' ? undefined : next } })}
        />
        <SearchField
          label="Search by name or e-mail"
          value={q}
          onChange={(next) => void navigate({ search: { ...search, q: next }, replace: true })}
        />
      </Toolbar>
      <ListTable
        label="People"
        list={list}
        columns={COLUMNS[group]}
        rowKey={({ id }) => id}
        empty={<Nobody group={group} isSearching={Boolean(q)} />}
      />
    </Page>
  );
}
