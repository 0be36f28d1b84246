import { getRouteApi, Link } from '@tanstack/react-router';
import { CircleSlash } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { useMissingRole } from '#console/api/me.ts';
import { ResetButton } from '#console/domain/accounts/reset-button.tsx';
import { Badge } from '#console/ui/badge.tsx';
import { buttonClass } from '#console/ui/button.tsx';
import { DialogButton } from '#console/ui/dialog-button.tsx';
import { Fact, Facts, Page, PageBody, Section } from '#console/ui/page.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Id, Text } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import { labelOf } from '#core/text/words.ts';
import type { RoleHolder } from '#generated/api.ts';
import { AccessDialog, DetailsDialog, RolesDialog } from './access-dialogs.tsx';
import { ActivityLink } from './activity-link.tsx';
import { Passkeys } from './passkeys.tsx';
import { Tokens } from './tokens.tsx';

const route = getRouteApi('/_staff/control/people/$id');

function Actions({ holder }: { holder: RoleHolder }): ReactNode {
  const shared = { size: 'sm', disabledReason: useMissingRole('setRoles') } as const;
  if (holder.kind === 'agent') {
    return (
      <Link to="/control/register/$id" params={{ id: holder.id }} className={buttonClass(shared)}>
        Open its register entry
      </Link>
    );
  }
  return (
    <>
      <DialogButton {...shared} dialog={(close) => <DetailsDialog holder={holder} onClose={close} />}>
        Edit…
      </DialogButton>
      {!holder.disabled_at && <ResetButton size="sm" person={holder} />}
      {holder.kind === 'person' && !holder.customer && (
        <DialogButton {...shared} dialog={(close) => <RolesDialog holder={holder} onClose={close} />}>
          Change roles…
        </DialogButton>
      )}
      <DialogButton {...shared} dialog={(close) => <AccessDialog holder={holder} onClose={close} />}>
        {holder.disabled_at ? 'Enable…' : 'Disable…'}
      </DialogButton>
    </>
  );
}

export function HolderPage(): ReactNode {
  const { id } = route.useParams();
  const query = api.useQuery('get', '/control/roles/{id}', { params: { path: { id } } });
  const { data } = query;
  return (
    <Page
      title={data?.name ?? id}
      parent={{ label: 'People', to: '/control/people' }}
      status={data?.disabled_at && <Badge icon={CircleSlash} label="Disabled" />}
      actions={data && <Actions holder={data} />}
    >
      <Loaded query={query}>
        {(holder) => (
          <PageBody width="reading">
            <Section
              title={
                <>
                  {labelOf(holder.kind)} <Id>{id}</Id>
                </>
              }
              actions={<ActivityLink actor={id} />}
            >
              <Facts>
                <Fact label="Roles">{holder.roles.map(labelOf).join(', ')}</Fact>
                {holder.customer && (
                  <Fact label="Customer">
                    <Text>{holder.customer.name}</Text>
                  </Fact>
                )}
                {holder.email && (
                  <Fact label="E-mail">
                    <Text>{holder.email}</Text>
                  </Fact>
                )}
                <Fact label="Added">
                  <Time at={holder.created_at} />
                </Fact>
              </Facts>
            </Section>
            {holder.kind === 'person' && !holder.customer && <Passkeys holder={holder} />}
            <Tokens holder={holder} barred={holder.disabled_at ? `${holder.name} is disabled.` : undefined} />
          </PageBody>
        )}
      </Loaded>
    </Page>
  );
}
