import { Link } from '@tanstack/react-router';
import { Bot, LoaderCircle } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { useMissingRole } from '#console/api/me.ts';
import { buttonClass } from '#console/ui/button.tsx';
import { CopyButton } from '#console/ui/copy-button.tsx';
import { DialogButton } from '#console/ui/dialog-button.tsx';
import { Select } from '#console/ui/fields.tsx';
import { ErrorNotice, Notice } from '#console/ui/notice.tsx';
import { Page, PageBody, Section } from '#console/ui/page.tsx';
import { Empty, Loaded } from '#console/ui/states.tsx';
import { Text } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import { CodeBlock } from '#console/ui/value.tsx';
import type { Member } from '#generated/api.ts';
import { kindIn, takes, useKinds } from '../connector-kinds.ts';
import { ActivityLink } from '../people/activity-link.tsx';
import { IssueTokenDialog } from '../people/issue-token-dialog.tsx';
import { SERVER_URL, waysFor } from './ways.ts';

const POLL_MS = 1500;

/** The first record that the agent makes once this page is open. */
function FirstCall({ agent }: { agent: Member }): ReactNode {
  const start = api.useQuery(
    'get',
    '/control/audit',
    { params: { query: { actor: agent.id, limit: 1 } } },
    { gcTime: 0 },
  );
  const [after, setAfter] = useState<number>();
  if (start.data && after === undefined) setAfter(start.data.head);
  const since = api.useQuery(
    'get',
    '/control/audit',
    { params: { query: { actor: agent.id, after, limit: 1 } } },
    { enabled: after !== undefined, refetchInterval: ({ state }) => !state.data?.items.length && POLL_MS },
  );
  const first = after === undefined ? undefined : since.data?.items[0]?.record;
  if (start.error) return <ErrorNotice error={start.error} />;
  if (first)
    return (
      <Notice
        tone="ok"
        title={<Text>{`${agent.name} is connected`}</Text>}
        action={<ActivityLink actor={agent.id} />}
      >
        Its first call arrived <Time at={first.at} />.
      </Notice>
    );
  return (
    after !== undefined && (
      <p role="status" className="flex items-center gap-2 text-muted">
        <LoaderCircle aria-hidden className="size-4 shrink-0 animate-spin" />
        <Text>{`Waiting for ${agent.name}. Have it change something, or call a connector.`}</Text>
      </p>
    )
  );
}

function Steps({ agent }: { agent: Member }): ReactNode {
  const reach = api.useQuery('get', '/control/register/{id}', { params: { path: { id: agent.id } } }).data
    ?.connectors;
  const [kinds, connectors] = [useKinds(), api.useQuery('get', '/control/connectors').data?.items ?? []];
  const withTools = connectors
    .filter(({ settings }) => takes(kindIn(kinds, settings.kind), 'read_tools'))
    .map(({ id }) => id);
  const ways = waysFor(SERVER_URL, withTools);
  const [chosen, choose] = useState('mcp');
  const { value = '', text, block = '' } = ways.find((way) => way.value === chosen) ?? {};
  const unreached = reach && withTools.find((id) => value === `mcp:${id}` && !reach.includes(id));
  return (
    <>
      <Section
        title="2. Give it a token"
        description="Put the token in the variable COUNTERSIGN_TOKEN, where the agent runs."
      >
        <div>
          <DialogButton
            disabledReason={useMissingRole('issueToken')}
            dialog={(close) => <IssueTokenDialog holder={agent} onClose={close} />}
          >
            Issue a token…
          </DialogButton>
        </div>
      </Section>
      <Section title="3. Add this block">
        <Select label="What it runs in" className="max-w-sm" options={ways} value={value} onChange={choose} />
        <p className="text-muted">{text}</p>
        {unreached && (
          <Notice
            tone="warn"
            action={
              <Link to="/control/register/$id" params={{ id: agent.id }} className="link">
                Edit its entry
              </Link>
            }
          >
            <Text>{`${agent.name} does not reach ${unreached} yet, so its calls would be refused.`}</Text>
          </Notice>
        )}
        <div role="group" aria-label="Block">
          <CodeBlock>{block}</CodeBlock>
        </div>
        <div>
          <CopyButton key={block} text={block} />
        </div>
      </Section>
      <Section title="4. See its first call">
        <FirstCall agent={agent} />
      </Section>
    </>
  );
}

export function ConnectPage(): ReactNode {
  const directory = api.useQuery('get', '/directory');
  const [chosen, choose] = useState('');
  const agents =
    directory.data?.members.filter(({ kind, roles }) => kind === 'agent' && roles.includes('agent')) ?? [];
  const agent = agents.find(({ id }) => id === chosen) ?? agents[0];
  const register = (
    <Link to="/control/register" className={buttonClass({ variant: 'primary' })}>
      Register an agent
    </Link>
  );
  return (
    <Page title="Connect an agent" parent={{ label: 'Connectors', to: '/control/connectors' }}>
      <PageBody width="reading">
        <Loaded query={directory}>
          {() =>
            agent ? (
              <>
                <Section
                  title="1. Choose the agent"
                  description="Its entry in the register says which connectors it reaches."
                >
                  <Select
                    hideLabel
                    label="Agent"
                    className="max-w-sm"
                    options={agents.map(({ id, name }) => ({ value: id, label: name }))}
                    value={agent.id}
                    onChange={choose}
                  />
                </Section>
                <Steps key={agent.id} agent={agent} />
              </>
            ) : (
              <Empty icon={Bot} title="No agents yet" action={register}>
                An agent gets its entry in the N-12 register first.
              </Empty>
            )
          }
        </Loaded>
      </PageBody>
    </Page>
  );
}
