import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  CallToolRequestSchema,
  ListToolsRequestSchema,
  type CallToolResult,
  type Tool,
} from '@modelcontextprotocol/sdk/types.js';
import type { ToolCall } from '#generated/api.ts';
import { bodyOf, BRIEF_RETRY_MS, createLink, type Link, type LinkOptions } from '../link.ts';
import { toolCalls, whyNotRun } from '../tool-calls.ts';
import { toolServer } from './tool-server.ts';

export interface ProxyOptions {
  connector: string;
  caseId?: string;
  /** Without a case, the calls of one session share one. */
  session: string;
  waitSeconds: number;
}

const INSTRUCTIONS = `People supervise these tools through Countersign. A call that changes something may wait for their approval.
If it answers that it is pending, make exactly the same call again. That goes on waiting, and never runs it twice.`;

const failure = (text: string): CallToolResult => ({ isError: true, content: [{ type: 'text', text }] });

/** An answer that is no error has to fit the tool's `outputSchema`, so all of ours are errors. */
function resultOf(call: ToolCall): CallToolResult {
  if (call.state !== 'done') return failure(whyNotRun(call));
  return (
    (call.output as CallToolResult | undefined) ??
    failure(`This call was made, and its answer was lost. Do not make it again. ${call.reason ?? ''}`)
  );
}

/** Shows a connector's tools under their own names. It never reaches the upstream: the server does. */
export function proxyServer(
  link: LinkOptions,
  { connector, caseId, session, waitSeconds }: ProxyOptions,
): Server {
  const server = toolServer(INSTRUCTIONS);
  // A call that its client has given up is not collected, so that its result is there for the next.
  const until = (signal: AbortSignal): Link => createLink({ ...link, retryForMs: BRIEF_RETRY_MS, signal });

  server.setRequestHandler(ListToolsRequestSchema, async (_request, { signal }) => {
    const { items } = await bodyOf(
      until(signal).GET('/control/connectors/{id}/tools', { params: { path: { id: connector } } }),
    );
    // `execution` offers tasks, which are not passed on.
    return { tools: items.map(({ definition: { execution, ...tool } }) => tool as Tool) };
  });
  server.setRequestHandler(
    CallToolRequestSchema,
    async ({ params: { name, arguments: given = {}, _meta } }, { signal, sendNotification }) => {
      const progressToken = _meta?.progressToken;
      let progress = 0;
      const onPending = ({ reason, link: page }: ToolCall): unknown =>
        progressToken !== undefined &&
        sendNotification({
          method: 'notifications/progress',
          params: { progressToken, progress: ++progress, message: `${reason} ${page}` },
        });
      const wanted = { connector, tool: name, arguments: given, case_id: caseId, session };
      return toolCalls(until(signal))
        .callTool(wanted, { seconds: waitSeconds, onPending })
        .then(resultOf, ({ message }: Error) => failure(message));
    },
  );
  return server;
}
