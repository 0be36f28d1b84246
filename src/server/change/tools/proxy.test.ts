import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { BIN } from '#cli/testing/run-cli.ts';
import { exampleIn } from '#sdk/testing/doc-examples.ts';
import { scratchFolder, startTestServer } from '#server/testing/test-server.ts';
import {
  addUpstream,
  envFor,
  httpClient,
  protocolServer,
  stdioClient,
  startCall,
  storyOf,
} from './testing/upstreams.ts';

function closing(client) {
  onTestFinished(() => client.close());
  return client;
}

async function serve(command, settings) {
  const server = await startTestServer({ env: envFor(...command) });
  const { as, decide } = server;
  await addUpstream(as, settings);
  const gateOf = async ({ gateId }) => as('approver').read(`/gates/${await gateId}`);
  return {
    ...server,
    gateOf,
    async settle(call, ...decision) {
      expect((await decide('approver', await gateOf(call), ...decision)).status).toBe(200);
      return call.result;
    },
    async verdictOn(caseId) {
      const { id } = await as('agent').run(`/cases/${caseId}/claims`, { claimed_outcome: 'success' });
      return (await as('agent').read(`/claims/${id}?wait=25`)).state;
    },
  };
}

const FILES = {
  read_tools: ['read_text_file'],
  tool_checks: {
    write_file: { tool: 'read_text_file', arguments: { path: 'path' }, match: 'equals', argument: 'content' },
  },
};

it.each([
  ['verified', undefined],
  ['refuted', 'Someone else wrote this'],
])(
  'governs the filesystem server over stdio, and a claim is %s by the paired read',
  async (verdict, meddling) => {
    const folder = scratchFolder();
    const path = join(folder, 'ünï code.txt');
    writeFileSync(path, 'Old\n');
    const { url, as, settle, gateOf, verdictOn, records } = await serve(
      [process.execPath, protocolServer('filesystem'), folder],
      FILES,
    );
    const client = closing(await stdioClient(BIN, 'mcp', '--url', url, '--connector', ' Files '));
    const direct = closing(await stdioClient(protocolServer('filesystem'), folder));
    const definitions = async (of) => (await of.listTools()).tools.map(({ execution, ...tool }) => tool);
    expect(await definitions(client)).toEqual(await definitions(direct));
    const read = { name: 'read_text_file', arguments: { path } };
    expect(await client.callTool(read)).toEqual(await direct.callTool(read));
    expect((await records()).at(-1)).toMatchObject({
      kind: 'read.executed',
      lineage: { tool: 'read_text_file' },
    });

    // Its own hint does not make it a read.
    const refused = await settle(
      startCall(client, 'list_directory', { path: folder }),
      'reject',
      'Not that folder',
    );
    expect(refused).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining('Not that folder') }],
    });

    const content = '\uFEFFNew\r\n{{braces}} "quoted" 🙂 ';
    const write = startCall(client, 'write_file', { path, content });
    const { case_id, packet } = await gateOf(write);
    expect(packet.write.steps).toMatchObject([{ arguments: { path, content }, about: { before: 'Old\n' } }]);
    expect(readFileSync(path, 'utf8')).toBe('Old\n');
    expect((await settle(write)).content[0].text).toContain('Successfully wrote');
    expect(readFileSync(path, 'utf8')).toBe(content);
    expect((await as('engineer').read('/cases')).items).toHaveLength(1);

    if (meddling) writeFileSync(path, meddling);
    expect(await verdictOn(case_id)).toBe(verdict);
    expect(await storyOf(as, case_id)).toContain('write_file');
  },
);

it('governs the memory server over HTTP, as docs/mcp.md says', async () => {
  const file = join(scratchFolder(), 'memory.jsonl');
  const { url, settle, gateOf, verdictOn } = await serve(
    ['env', `MEMORY_FILE_PATH=${file}`, process.execPath, protocolServer('memory')],
    {
      read_tools: ['read_graph'],
      tool_checks: {
        create_entities: { tool: 'read_graph', arguments: {}, match: 'contains', argument: 'entities' },
      },
    },
  );
  const settings = exampleIn('mcp.md', 'json', url, 'Put an MCP server behind a gate');
  const client = closing(await httpClient(JSON.parse(settings).mcpServers.files));
  await client.listTools();
  expect((await client.callTool({ name: 'read_graph' })).structuredContent.entities).toEqual([]);
  const entities = [{ name: 'Ada "Q"', entityType: 'person', observations: ['Pays by card'] }];
  expect(
    (await settle(startCall(client, 'create_entities', { entities }), 'reject', 'Not yet')).content[0].text,
  ).toContain('Not yet');
  expect(existsSync(file)).toBe(false);
  const call = startCall(client, 'create_entities', { entities });
  expect((await settle(call)).structuredContent).toEqual({ entities });
  expect(await verdictOn((await gateOf(call)).case_id)).toBe('verified');
});

it('passes on all that the everything server answers, from its command or its URL', async () => {
  const direct = closing(await stdioClient(protocolServer('everything')));
  const reads = [
    { name: 'get-tiny-image', arguments: {} },
    { name: 'get-structured-content', arguments: { location: 'Chicago' } },
    { name: 'get-resource-links', arguments: { count: 2 } },
    { name: 'get-sum', arguments: { a: 'one' } },
  ];
  const settings = { read_tools: reads.map(({ name }) => name) };
  const socket = createServer().listen(0, '127.0.0.1');
  await once(socket, 'listening');
  const { port } = socket.address();
  await once(socket.close(), 'close');
  const upstream = spawn(process.execPath, [protocolServer('everything'), 'streamableHttp'], {
    env: { PORT: port },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  onTestFinished(() => void upstream.kill('SIGKILL'));
  for await (const said of upstream.stderr.iterator({ destroyOnReturn: false }))
    if (String(said).includes('listening')) break;

  for (const env of [
    envFor(process.execPath, protocolServer('everything')),
    { COUNTERSIGN_CONNECTOR_FILES: `http://127.0.0.1:${port}/mcp` },
  ]) {
    const { url, as, decide } = await startTestServer({ env });
    await addUpstream(as, settings);
    const client = closing(await httpClient({ url: `${url}/mcp?connector=files` }));
    await client.listTools();
    for (const read of reads) expect(await client.callTool(read)).toEqual(await direct.callTool(read));
    for (const [decision, text] of [
      ['reject', 'Too loud'],
      ['approve', 'Echo: hello'],
    ]) {
      const { gateId, result } = startCall(client, 'echo', { message: 'hello' });
      await decide('approver', await as('approver').read(`/gates/${await gateId}`), decision, 'Too loud');
      expect((await result).content[0].text).toContain(text);
    }
  }
});

it("serves the agent's own tools at /mcp, to agents alone", async () => {
  const { url } = await startTestServer({ basePath: '/console' });
  const client = closing(await httpClient({ url: `${url}/mcp` }));
  const opened = await client.callTool({
    name: 'open_case',
    arguments: { module: 'support', title: 'By URL' },
  });
  expect(JSON.parse(opened.content[0].text).title).toBe('By URL');

  const usual = {
    Authorization: 'Bearer demo-agent',
    Accept: 'application/json, text/event-stream',
    'Content-Type': 'application/json',
  };
  const send = ({ headers, query = '', ...init }) =>
    fetch(`${url}/mcp${query}`, {
      method: 'POST',
      body: '{"jsonrpc":"2.0","id":1,"method":"ping"}',
      ...init,
      headers: { ...usual, ...headers },
    });
  for (const [status, request] of [
    [200, {}],
    [401, { headers: { Authorization: '' } }],
    [403, { headers: { Authorization: 'Bearer demo-admin' } }],
    [403, { headers: { Origin: 'https://elsewhere.example' } }],
    [405, { method: 'GET', body: undefined }],
    [400, { body: '{' }],
    [400, { body: '[]' }],
    [400, { body: new Uint8Array([0xff]) }],
    [400, { query: '?connector=files&wait=soon' }],
    [413, { body: ' '.repeat(2_000_000) }],
  ])
    expect((await send(request)).status, JSON.stringify(request).slice(0, 80)).toBe(status);
  const rounded = await send({
    body: '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"x","arguments":{"n":9007199254740993}}}',
  });
  expect((await rounded.json()).result.isError).toBe(true);
});
