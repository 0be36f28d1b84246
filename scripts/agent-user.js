// What check-package.js runs to try the installed command's proxy and its runner.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { createAgent } from 'countersign/sdk';

const url = process.argv[2];
const BIN = 'node_modules/.bin/countersign';
const as = (persona) => createAgent({ url, token: `demo-${persona}` });

const settings = {
  title: 'Files',
  kind: 'mcp',
  address_env: 'COUNTERSIGN_CONNECTOR_FILES',
  read_tools: ['list_directory'],
};
await as('admin').api.POST('/control/connectors', { body: { id: 'files', settings } });
const client = new Client({ name: 'user', version: '1' });
const args = [BIN, 'mcp', '--url', url, '--connector', 'files'];
await client.connect(
  new StdioClientTransport({ command: process.execPath, args, env: { COUNTERSIGN_TOKEN: 'demo-agent' } }),
);
const { content } = await client.callTool({ name: 'list_directory', arguments: { path: process.cwd() } });
assert.match(content[0].text, /agent-user\.js/);
await client.close();

const call = {
  id: 'one',
  type: 'function',
  function: { name: 'ask', arguments: '{"text":"Which policy?"}' },
};
const answer = {
  choices: [{ finish_reason: 'tool_calls', message: { role: 'assistant', tool_calls: [call] } }],
};
const model = createServer((_request, response) =>
  response.setHeader('Content-Type', 'application/json').end(JSON.stringify(answer)),
);
await once(model.listen(0, '127.0.0.1'), 'listening');
const agent = as('agent');
const { id } = await agent.openCase({ module: 'support', title: 'For the runner' });
const env = {
  COUNTERSIGN_TOKEN: 'demo-agent',
  COUNTERSIGN_MODEL: 'any',
  COUNTERSIGN_MODEL_URL: `http://127.0.0.1:${model.address().port}/v1`,
};
const runner = spawn(process.execPath, [BIN, 'run', '--url', url], { env, stdio: 'inherit' });
try {
  const signal = AbortSignal.timeout(120_000);
  const hasAsked = async () =>
    (await agent.listCards(id)).items.some(
      ({ kind, payload }) => kind === 'question' && payload.text === 'Which policy?',
    );
  while (!(await hasAsked())) await setTimeout(200, undefined, { signal });
} finally {
  runner.kill();
  model.close().closeAllConnections();
}
