import { Link } from '@tanstack/react-router';
import { LoaderCircle } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useCommand, useDraftCommand } from '#console/api/use-command.ts';
import { CopyButton } from '#console/ui/copy-button.tsx';
import { TextField } from '#console/ui/fields.tsx';
import { Form } from '#console/ui/form.tsx';
import { Text } from '#console/ui/text.tsx';
import { CodeBlock } from '#console/ui/value.tsx';
import { mcpBlock, SERVER_URL } from '../connect/ways.ts';
import type { FirstSteps } from './use-first-steps.ts';

const TOKEN_DAYS = 90;

export function AgentStep({ agent, connector }: FirstSteps): ReactNode {
  const [register, name, setName] = useDraftCommand('/control/register', 'first-agent', '');
  const issue = useCommand('/control/tokens');
  const [secret, setSecret] = useState<string | null>();

  async function submit(): Promise<void> {
    const purpose = `Works on ${connector?.settings.title}, through an MCP client.`;
    const entry =
      agent ??
      (await register.run({
        body: {
          kind: 'agent',
          name,
          purpose,
          provider: 'Not stated',
          connectors: connector && [connector.id],
        },
      }));
    const body = entry && { principal_id: entry.id, label: 'MCP client', expires_in_days: TOKEN_DAYS };
    setSecret(body && (await issue.run({ body }))?.secret);
  }

  if (!secret || !agent)
    return (
      <Form
        command={{ isPending: register.isPending || issue.isPending, error: register.error ?? issue.error }}
        submitLabel={agent ? `Make a new block for ${agent.name}` : 'Name it, and make its block'}
        onSubmit={submit}
      >
        {agent ? (
          <p>
            <Text>{`${agent.name} has not called yet. A token is shown only once, so a new block gets a new token.`}</Text>
          </p>
        ) : (
          <TextField
            required
            name="name"
            label="The agent’s name"
            placeholder="Support agent"
            maxLength={200}
            value={name}
            onChange={setName}
          />
        )}
      </Form>
    );

  const block = mcpBlock('countersign', `${SERVER_URL}/mcp`, secret);
  return (
    <div className="space-y-3">
      <p>
        Add this to your MCP client’s settings. Its token is shown only now, and lasts {TOKEN_DAYS} days.
        There are{' '}
        <Link to="/control/connect" className="link">
          other ways to connect
        </Link>
        .
      </p>
      <div role="group" aria-label="Block">
        <CodeBlock>{block}</CodeBlock>
      </div>
      <div className="flex flex-wrap items-center gap-3">
        <CopyButton text={block} />
        <p role="status" className="flex items-center gap-2 text-muted">
          <LoaderCircle aria-hidden className="size-4 shrink-0 animate-spin" />
          <Text>{`Waiting for the first call of ${agent.name}.`}</Text>
        </p>
      </div>
    </div>
  );
}
