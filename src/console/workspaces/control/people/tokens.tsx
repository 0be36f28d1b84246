import { useInfiniteQuery } from '@tanstack/react-query';
import { CircleCheck, CircleSlash, ClockAlert, KeyRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { obstacleToIssuing } from '#core/access/token-rules.ts';
import type { Member, Token } from '#generated/api.ts';
import { pagedList } from '#console/api/client.ts';
import { useMe, useMissingRole } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { DialogButton } from '#console/ui/dialog-button.tsx';
import { Status, type Look } from '#console/ui/badge.tsx';
import { FormDialog } from '#console/ui/dialog.tsx';
import { ShowMore } from '#console/ui/list-table.tsx';
import { Section } from '#console/ui/page.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Table, type Column } from '#console/ui/table.tsx';
import { Id, Text } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import { IssueTokenDialog } from './issue-token-dialog.tsx';

const STATES: Record<Token['state'], Look> = {
  live: { label: 'Live', tone: 'ok', icon: CircleCheck },
  expired: { label: 'Expired', icon: ClockAlert },
  revoked: { label: 'Revoked', icon: CircleSlash },
};

function RevokeButton({ token: { id, label, principal_id } }: { token: Token }): ReactNode {
  const command = useCommand('/control/tokens/{id}/revoke');
  const missingRole = useMissingRole(useMe().id === principal_id ? 'revokeToken' : ['admin']);
  return (
    <DialogButton
      size="sm"
      aria-label={`Revoke ${label}`}
      disabledReason={missingRole}
      dialog={(onClose) => (
        <FormDialog
          title={`Revoke ${label}?`}
          description="Whatever uses it is refused from this moment, on open connections too. This cannot be undone."
          command={command}
          variant="danger"
          submitLabel="Revoke the token"
          onSubmit={() => command.run({ params: { path: { id } } })}
          onClose={onClose}
        />
      )}
    >
      Revoke…
    </DialogButton>
  );
}

const COLUMNS: Column<Token>[] = [
  { header: 'Id', className: 'w-20', cell: ({ id }) => <Id>{id}</Id> },
  { header: 'Label', className: 'w-full font-medium', cell: ({ label }) => <Text>{label}</Text> },
  { header: 'State', cell: ({ state }) => <Status {...STATES[state]} /> },
  { header: 'Issued', className: 'text-muted', cell: ({ created_at }) => <Time inRow at={created_at} /> },
  {
    header: 'Expiry',
    className: 'text-muted',
    cell: ({ expires_at }) => (expires_at ? <Time inRow at={expires_at} /> : 'Never'),
  },
  {
    header: 'Actions',
    hideHeader: true,
    className: 'py-1! whitespace-nowrap',
    cell: (token) => token.state === 'live' && <RevokeButton token={token} />,
  },
];

/** `barred` says why the holder can have no new token, whoever asks. */
export function Tokens({ holder, barred }: { holder: Member; barred?: string }): ReactNode {
  const list = useInfiniteQuery(pagedList('/control/tokens', { query: { principal_id: holder.id } }));
  const tokens = list.data?.pages.flatMap(({ items }) => items) ?? [];
  const obstacle = obstacleToIssuing(useMe(), holder);
  const reasons = {
    needs_admin: useMissingRole(['admin']),
    would_impersonate: `With this token you could act as ${holder.name}. People issue their own.`,
  };
  const issue = (
    <DialogButton
      icon={KeyRound}
      disabledReason={barred ?? (obstacle && reasons[obstacle])}
      dialog={(close) => <IssueTokenDialog holder={holder} onClose={close} />}
    >
      Issue a token…
    </DialogButton>
  );
  const none =
    holder.kind === 'person'
      ? 'None. A token is for scripts: signing in needs none.'
      : 'None yet. Issue one, and it can start work.';
  return (
    <Section title="Tokens" actions={issue}>
      <Loaded query={list}>
        {() =>
          tokens.length === 0 ? (
            <p className="text-muted">{none}</p>
          ) : (
            <Table label="Tokens" columns={COLUMNS} rows={tokens} rowKey={({ id }) => id} />
          )
        }
      </Loaded>
      <ShowMore list={list} />
    </Section>
  );
}
