import { getRouteApi } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { labelOf } from '#core/text/words.ts';
import type { RegisterEntry } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import { useMissingRole } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { DialogButton } from '#console/ui/dialog-button.tsx';
import { EntryFacts } from '#console/domain/control/entry-facts.tsx';
import { ReviewForm } from '#console/domain/control/entry-review.tsx';
import { ENTRY_STATES } from '#console/domain/control/looks.ts';
import { Badge } from '#console/ui/badge.tsx';
import { Dialog, FormDialog } from '#console/ui/dialog.tsx';
import { Page, PageBody, Section } from '#console/ui/page.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Id } from '#console/ui/text.tsx';
import { ActivityLink } from '../people/activity-link.tsx';
import { Tokens } from '../people/tokens.tsx';
import { EditEntryDialog } from './entry-dialog.tsx';

const route = getRouteApi('/_staff/control/register/$id');

function RetireDialog({
  entry: { id, kind, name, row_version },
  onClose,
}: {
  entry: RegisterEntry;
  onClose: () => void;
}): ReactNode {
  const command = useCommand('/control/register/{id}/actions');
  return (
    <FormDialog
      title={`Retire ${name}?`}
      description={
        kind === 'agent'
          ? 'Its tokens stop working at once and for good, and its approved writes that have not run are refused.'
          : 'It stays in the register, marked as no longer in use.'
      }
      command={command}
      variant="danger"
      submitLabel={kind === 'agent' ? 'Retire it and revoke its tokens' : 'Retire it'}
      onSubmit={async () =>
        (await command.run({ params: { path: { id } }, body: { action: 'retire', row_version } })) &&
        onClose()
      }
      onClose={onClose}
    />
  );
}

function Actions({ entry }: { entry: RegisterEntry }): ReactNode {
  const shared = { size: 'sm', disabledReason: useMissingRole('editRegisterEntry') } as const;
  const isRetired = entry.state === 'retired';
  return (
    <>
      <DialogButton {...shared} dialog={(close) => <EditEntryDialog entry={entry} onClose={close} />}>
        Edit…
      </DialogButton>
      <DialogButton
        {...shared}
        dialog={(close) => (
          <Dialog
            title={`Review ${entry.name}`}
            description="Confirm that it is needed, and that its entry is true."
            onClose={close}
          >
            <ReviewForm entry={entry} onDone={close} onCancel={close} />
          </Dialog>
        )}
      >
        {isRetired ? 'Reinstate…' : 'Record a review…'}
      </DialogButton>
      {!isRetired && (
        <DialogButton {...shared} dialog={(close) => <RetireDialog entry={entry} onClose={close} />}>
          Retire…
        </DialogButton>
      )}
    </>
  );
}

export function EntryPage(): ReactNode {
  const { id } = route.useParams();
  const query = api.useQuery('get', '/control/register/{id}', { params: { path: { id } } });
  const { data } = query;
  return (
    <Page
      title={data?.name ?? id}
      parent={{ label: 'N-12 register', to: '/control/register' }}
      status={data && <Badge {...ENTRY_STATES[data.state]} />}
      actions={data && <Actions entry={data} />}
    >
      <Loaded query={query}>
        {(entry) => (
          <PageBody width="reading">
            <Section
              title={
                <>
                  {labelOf(entry.kind)} <Id>{id}</Id>
                </>
              }
              actions={entry.kind === 'agent' && <ActivityLink actor={id} />}
            >
              <EntryFacts entry={entry} />
            </Section>
            {entry.kind === 'agent' && (
              <Tokens
                holder={{ id, name: entry.name, kind: 'agent', roles: ['agent'] }}
                barred={entry.state === 'retired' ? 'A retired agent cannot have a token.' : undefined}
              />
            )}
          </PageBody>
        )}
      </Loaded>
    </Page>
  );
}
