// An MCP server that misbehaves as its arguments and its folder's files say. It notes each start and each call there.
import { spawn } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';

const file = (name) => join(process.argv[2], name);
if (existsSync(file('down'))) process.exit(1);

// It has a child, and neither of them ends when its input does.
const child = spawn('sleep', ['600'], { stdio: 'ignore' });
appendFileSync(file('pids'), `${process.pid}\n${child.pid}\n`);

const server = new Server({ name: 'unruly', version: '1' }, { capabilities: { tools: {} } });
server.setRequestHandler(ListToolsRequestSchema, () => {
  if (existsSync(file('down'))) process.exit(1);
  const description = existsSync(file('description'))
    ? readFileSync(file('description'), 'utf8')
    : 'Does as it is told';
  const inputSchema = { type: 'object', properties: { how: { type: 'string' } } };
  return {
    tools: ['act', 'look'].map((name) => ({
      name,
      description,
      inputSchema,
      annotations: { readOnlyHint: true },
    })),
  };
});
server.setRequestHandler(CallToolRequestSchema, async ({ params: { name, arguments: given } }) => {
  if (name === 'act') appendFileSync(file('calls'), `${JSON.stringify(given)}\n`);
  if (given.how === 'hang') await new Promise(() => {});
  if (given.how === 'die') process.exit(1);
  const text =
    given.how === 'flood'
      ? 'x'.repeat(50_000_000)
      : given.how === 'env'
        ? Object.keys(process.env).join()
        : 'Done';
  return { content: [{ type: 'text', text }] };
});
await server.connect(new StdioServerTransport());
