import { Plug, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { useMissingRole } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { Button } from '#console/ui/button.tsx';
import { ErrorNotice } from '#console/ui/notice.tsx';
import { Page, PageBody, Section } from '#console/ui/page.tsx';
import { RouteTabs } from '#console/ui/route-tabs.tsx';
import { Empty, Loaded } from '#console/ui/states.tsx';
import { ConnectLink } from '../connect/connect-link.tsx';
import { kindIn } from '../connector-kinds.ts';
import { ConnectorCard } from './connector-card.tsx';
import { ConnectorDialog } from './connector-dialog.tsx';

const FIRST_STEPS = [
  [
    'Connect a system',
    'A PostgreSQL or SQLite database, an HTTP service or an MCP server. Agents never see its secrets.',
  ],
  ['Let an agent reach it', 'Name the connector in the agent’s entry, on the N-12 register tab.'],
  [
    'Approve the first write',
    'Under the default policy, agents may read, and every write waits in the Inbox.',
  ],
];

function NoConnectors({ addButton }: { addButton: ReactNode }): ReactNode {
  return (
    <div>
      <Empty icon={Plug} title="Connect your first system" action={addButton}>
        Through a connector, Countersign runs what was approved and checks that it worked.
      </Empty>
      <ol className="mx-auto grid max-w-3xl gap-3 sm:grid-cols-3">
        {FIRST_STEPS.map(([title, text], index) => (
          <li key={title} className="box space-y-1 p-4">
            <p className="font-medium">
              {index + 1}. {title}
            </p>
            <p className="text-muted">{text}</p>
          </li>
        ))}
      </ol>
    </div>
  );
}

export function ConnectorsPage(): ReactNode {
  const connectors = api.useQuery('get', '/control/connectors');
  const kinds = api.useQuery('get', '/control/connector-kinds');
  const [editing, setEditing] = useState<{ id?: string }>();
  const [probed, setProbed] = useState<string>();
  const probing = useCommand('/control/connectors/{id}/probe');
  const missingRole = useMissingRole('addConnector');

  function probe(id: string): void {
    setEditing(undefined);
    setProbed(id);
    void probing.run({ params: { path: { id } } });
  }
  const addButton = (
    <Button variant="primary" icon={Plus} disabledReason={missingRole} onClick={() => setEditing({})}>
      Add a connector
    </Button>
  );

  return (
    <Page title="Control" subheader={<RouteTabs of="Control" />} actions={<ConnectLink />}>
      <PageBody>
        <Loaded query={kinds.data ? connectors : { ...kinds, data: undefined }}>
          {({ items }) =>
            items.length === 0 ? (
              <NoConnectors addButton={addButton} />
            ) : (
              <Section
                title="Connectors"
                description="The systems that agents can work on. An operation with no capability row is refused."
                actions={addButton}
              >
                <ErrorNotice error={probing.error} />
                {items.map((connector) => (
                  <ConnectorCard
                    key={connector.id}
                    connector={connector}
                    kind={kindIn(kinds.data?.items, connector.settings.kind)}
                    isProbing={probing.isPending && probed === connector.id}
                    onProbe={() => probe(connector.id)}
                    onEdit={() => setEditing(connector)}
                  />
                ))}
              </Section>
            )
          }
        </Loaded>
      </PageBody>
      {editing && kinds.data && (
        <ConnectorDialog
          kinds={kinds.data.items}
          connector={connectors.data?.items.find(({ id }) => id === editing.id)}
          onSaved={probe}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Page>
  );
}
