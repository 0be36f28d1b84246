import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { runCli } from '#cli/testing/run-cli.ts';

export const VARIABLE = 'COUNTERSIGN_CONNECTOR_FILES';

/** The script of one of the protocol's own servers. */
export const protocolServer = (name) =>
  resolve(`node_modules/@modelcontextprotocol/server-${name}/dist/index.js`);
export const UNRULY = resolve('src/server/change/tools/testing/unruly-server.js');
export const envFor = (...command) => ({ [VARIABLE]: JSON.stringify(command) });

export async function letAgentReach(as, ...connectors) {
  const { id } = await as('agent').read('/me');
  const { row_version } = await as('admin').read(`/control/register/${id}`);
  await as('admin').run(`/control/register/${id}`, { row_version, connectors });
}

export async function addUpstream(as, settings = {}) {
  await as('admin').run('/control/connectors', {
    id: 'files',
    settings: { title: 'Files', kind: 'mcp', address_env: VARIABLE, timeout_ms: 60_000, ...settings },
  });
  await letAgentReach(as, 'files');
}

export async function httpClient({ url, headers = { Authorization: 'Bearer demo-agent' } }) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }));
  return client;
}

/** Starts a call. `gateId` is known from its first progress notification. */
export function startCall(client, name, given, options) {
  let tell;
  const told = new Promise((resolve) => (tell = resolve));
  const onprogress = ({ message }) => tell(/gates\/([\w-]+)$/.exec(message)?.[1]);
  const result = client.callTool({ name, arguments: given }, undefined, { onprogress, ...options });
  const early = result.then((answer) =>
    Promise.reject(new Error(`It did not wait: ${JSON.stringify(answer)}`)),
  );
  const gateId = Promise.race([told, early]);
  gateId.catch(() => undefined);
  return { result, gateId };
}

export const linesIn = (folder, name) =>
  existsSync(join(folder, name)) ? readFileSync(join(folder, name), 'utf8').split('\n').filter(Boolean) : [];

/** What the CLI says of a case's proof, under the server's key. */
export async function storyOf(as, caseId) {
  const proof = JSON.stringify(await as('auditor').read(`/cases/${caseId}/proof`));
  const key = await as('auditor').read('/control/ledger/verifier-key');
  const { stdout, stderr, status } = runCli(['proof', 'verify', 'proof.json', '--key', 'key'], {
    files: { 'proof.json': proof, key },
  });
  if (status !== 0) throw new Error(stdout + stderr);
  return stdout;
}

export async function stdioClient(...args) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args,
      env: { COUNTERSIGN_TOKEN: 'demo-agent' },
      stderr: 'ignore',
    }),
  );
  return client;
}
