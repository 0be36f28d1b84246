import { getRouteApi } from '@tanstack/react-router';
import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { useMissingRole } from '#console/api/me.ts';
import { useCommand } from '#console/api/use-command.ts';
import { useDraft } from '#console/api/use-draft.ts';
import { Badge } from '#console/ui/badge.tsx';
import { Button } from '#console/ui/button.tsx';
import { Checkbox } from '#console/ui/fields.tsx';
import { Form } from '#console/ui/form.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Page, PageBody, Section } from '#console/ui/page.tsx';
import { Empty, Loaded } from '#console/ui/states.tsx';
import { Text } from '#console/ui/text.tsx';
import { countOf } from '#core/text/words.ts';
import type { Connector, ConnectorSettings, ToolDefinition, ToolPairing } from '#generated/api.ts';
import { ConnectLink } from '../connect/connect-link.tsx';
import { ChangedTool } from './changed-tool.tsx';
import { PairingFields } from './pairing-fields.tsx';

const route = getRouteApi('/_staff/control/tools/$id');

type Sorting = Required<Pick<ConnectorSettings, 'read_tools' | 'tool_checks'>>;

/** Only what this admin has changed, so that a colleague's changes to other tools are kept. */
type Edits = Record<string, { isRead?: boolean; pairing?: ToolPairing | null }>;

function sortingOf(
  tools: ToolDefinition[],
  { read_tools = [], tool_checks = {} }: ConnectorSettings,
  edits: Edits,
): Sorting {
  const [edited, stored] = [new Map(Object.entries(edits)), new Map(Object.entries(tool_checks))];
  const names = tools.map(({ name }) => name);
  const reads = names.filter((name) => edited.get(name)?.isRead ?? read_tools.includes(name));
  const pairs = names.flatMap((name) => {
    const { pairing = stored.get(name) } = edited.get(name) ?? {};
    return pairing && !reads.includes(name) && reads.includes(pairing.tool) ? [[name, pairing] as const] : [];
  });
  return { read_tools: reads, tool_checks: Object.fromEntries(pairs) };
}

const saysItReads = ({ annotations }: ToolDefinition): boolean => annotations?.readOnlyHint === true;

function SortingForm({
  connector: { id, row_version, settings },
  tools,
}: {
  connector: Connector;
  tools: ToolDefinition[];
}): ReactNode {
  const [edits, setEdits, discard] = useDraft<Edits>(`tools.${id}`, {});
  const save = useCommand('/control/connectors/{id}');
  const missingRole = useMissingRole('editConnector');
  const sorting = sortingOf(tools, settings, edits);
  const isRead = ({ name }: ToolDefinition): boolean => sorting.read_tools.includes(name);
  const edit = (name: string, fields: Edits[string]): void =>
    setEdits((old) => ({ ...old, [name]: { ...old[name], ...fields } }));
  const suggested = tools.filter((tool) => saysItReads(tool) && !isRead(tool));
  const isSaved = JSON.stringify(sorting) === JSON.stringify(sortingOf(tools, settings, {}));
  return (
    <Form
      command={save}
      submitLabel="Save the sorting"
      disabledReason={missingRole ?? (isSaved ? 'Nothing has changed.' : undefined)}
      onSubmit={async () =>
        (await save.run({
          params: { path: { id } },
          body: { row_version, settings: { ...settings, ...sorting } },
        })) && discard()
      }
    >
      {suggested.length > 0 && !missingRole && (
        <Notice
          quiet
          action={
            <Button size="sm" onClick={() => suggested.forEach(({ name }) => edit(name, { isRead: true }))}>
              Tick them
            </Button>
          }
        >
          The server marks {countOf(suggested.length, 'more tool')} as read-only. That is its own word, and
          counts for nothing until you agree.
        </Notice>
      )}
      <div className="box divide-y">
        {tools.map((tool) => (
          <fieldset
            key={tool.name}
            aria-label={tool.name}
            disabled={Boolean(missingRole)}
            className="min-w-0 space-y-2 p-4"
          >
            <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
              <h3 className="font-mono font-medium wrap-anywhere">
                <Text>{tool.name}</Text>
              </h3>
              {saysItReads(tool) && <Badge label="Says it only reads" />}
              <Checkbox
                className="ml-auto"
                label="A read, with no approval"
                value={isRead(tool)}
                onChange={(value) => edit(tool.name, { isRead: value })}
              />
            </div>
            {tool.description && (
              <p className="text-muted wrap-anywhere">
                <Text>{tool.description}</Text>
              </p>
            )}
            {!isRead(tool) && (
              <PairingFields
                tool={tool}
                reads={tools.filter(isRead)}
                pairing={new Map(Object.entries(sorting.tool_checks)).get(tool.name)}
                onChange={(pairing) => edit(tool.name, { pairing: pairing ?? null })}
              />
            )}
          </fieldset>
        ))}
      </div>
      <p role="status" className="text-muted">
        {isSaved ? 'Saved' : 'Not saved yet'}: {countOf(sorting.read_tools.length, 'read')}, and{' '}
        {countOf(tools.length - sorting.read_tools.length, 'tool')} behind policy and gates.
      </p>
    </Form>
  );
}

function Tools({ connector }: { connector: Connector }): ReactNode {
  const { id } = connector;
  const tools = api.useQuery('get', '/control/connectors/{id}/tools', { params: { path: { id } } });
  return (
    <Loaded query={tools}>
      {({ items }) => (
        <>
          {items.map(
            (tool) => tool.accepted && <ChangedTool key={tool.definition.name} id={id} tool={tool} />,
          )}
          <Section
            title="Tools"
            description="A read runs at once, and is recorded. Any other call goes through policy and, with no rule, to a gate. Pair a tool with a read, and that read checks the agent’s claim."
          >
            <SortingForm connector={connector} tools={items.map(({ definition }) => definition)} />
          </Section>
        </>
      )}
    </Loaded>
  );
}

export function ToolsPage(): ReactNode {
  const { id } = route.useParams();
  const connectors = api.useQuery('get', '/control/connectors');
  const connector = connectors.data?.items.find((each) => each.id === id);
  return (
    <Page
      title={connector?.settings.title ?? id}
      parent={{ label: 'Connectors', to: '/control/connectors' }}
      actions={<ConnectLink />}
    >
      <PageBody>
        <Loaded query={connectors}>
          {() => (connector ? <Tools connector={connector} /> : <Empty icon={SearchX} title="Not found" />)}
        </Loaded>
      </PageBody>
    </Page>
  );
}
