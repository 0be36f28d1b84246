import { getRouteApi } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import type { Exception } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import { useMe, useMissingRole } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { DialogButton } from '#console/ui/dialog-button.tsx';
import { ExceptionReview } from '#console/domain/control/exception-review.tsx';
import { ReasonDialog } from '#console/domain/reason-dialog.tsx';
import { Page } from '#console/ui/page.tsx';

const route = getRouteApi('/_staff/control/exceptions/$id');

function EndButton({
  exception: { id, row_version, state, requested_by },
}: {
  exception: Exception;
}): ReactNode {
  const command = useCommand('/control/exceptions/{id}/revoke');
  const missingRole = useMissingRole(
    useMe().id === requested_by.id ? 'revokeException' : ['admin', 'approver'],
  );
  if (state !== 'pending' && state !== 'active') return null;
  const verb = state === 'pending' ? 'Withdraw' : 'End';
  return (
    <DialogButton
      disabledReason={missingRole}
      dialog={(close) => (
        <ReasonDialog
          title={`${verb} ${id}`}
          submitLabel={`${verb} it, so that the rule applies`}
          draftName={`revoke.${id}`}
          command={command}
          run={(reason) => command.run({ params: { path: { id } }, body: { row_version, reason } })}
          onClose={close}
        />
      )}
    >
      {verb} it now…
    </DialogButton>
  );
}

export function ExceptionPage(): ReactNode {
  const { id } = route.useParams();
  const { data } = api.useQuery('get', '/control/exceptions/{id}', { params: { path: { id } } });
  return (
    <Page
      title={id}
      parent={{ label: 'Exceptions', to: '/control/exceptions' }}
      actions={data && <EndButton exception={data} />}
    >
      <ExceptionReview id={id} />
    </Page>
  );
}
