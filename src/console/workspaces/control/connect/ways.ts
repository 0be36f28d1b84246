import { API_URL } from '#console/api/client.ts';

/** One way to connect an agent, and the block that does it. */
export interface Way {
  value: string;
  label: string;
  /** What it governs, and where the block goes. */
  text: string;
  block: string;
}

const json = (value: object): string => JSON.stringify(value, null, 2);
export const SERVER_URL = API_URL.replace(/\/api\/v1$/, '');

export const mcpBlock = (name: string, url: string, token = '${COUNTERSIGN_TOKEN}'): string =>
  json({
    mcpServers: { [name]: { type: 'http', url, headers: { Authorization: `Bearer ${token}` } } },
  });

function hookBlock(url: string): string {
  const hooks = (ending: string): object[] => [
    {
      matcher: '*',
      hooks: [
        { type: 'command', command: `countersign hook claude-code --url ${url}${ending}`, timeout: 90 },
      ],
    },
  ];
  return json({
    hooks: { PreToolUse: hooks(' || exit 2'), PostToolUse: hooks(''), PostToolUseFailure: hooks('') },
  });
}

const OWN_PROCESS = 'Countersign approves each call, and the agent makes it.';
const MCP_SETTINGS =
  'Add this to your MCP client’s settings. If the client does not fill in variables, write the token in.';

/** `toolConnectors` are the MCP connectors that the agent reaches. */
export function waysFor(url: string, toolConnectors: string[]): Way[] {
  const adapter = (value: string, label: string, use: string): Way => ({
    value,
    label,
    text: `${OWN_PROCESS} Install the Countersign package, and wrap your tools.`,
    block: `import { withApproval } from 'countersign/sdk/${value}';\n\nconst options = { url: '${url}', reads: ['look_up'] };\n${use}`,
  });
  return [
    {
      value: 'mcp',
      label: 'Any MCP client',
      text: `It gets Countersign’s own tools, for cases, SQL, gates and claims. ${MCP_SETTINGS}`,
      block: mcpBlock('countersign', `${url}/mcp`),
    },
    ...toolConnectors.map((id) => ({
      value: `mcp:${id}`,
      label: `Any MCP client, with the tools of ${id}`,
      text: `It gets that server’s tools under their own names, and Countersign makes each approved call. ${MCP_SETTINGS}`,
      block: mcpBlock(id, `${url}/mcp?connector=${id}`),
    })),
    {
      value: 'claude-code',
      label: 'Claude Code',
      text: `${OWN_PROCESS} Install the Countersign package, and add this to .claude/settings.json.`,
      block: hookBlock(url),
    },
    adapter('ai', 'AI SDK', 'await generateText({ model, prompt, tools: withApproval(tools, options) });'),
    adapter(
      'langgraph',
      'LangGraph',
      'const node = new ToolNode(tools.map((tool) => withApproval(tool, options)));',
    ),
    adapter(
      'openai-agents',
      'OpenAI Agents',
      'const agent = new Agent({ name, tools: tools.map((tool) => withApproval(tool, options)) });',
    ),
  ];
}
