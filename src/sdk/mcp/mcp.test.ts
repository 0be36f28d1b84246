import { readFileSync } from 'node:fs';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, it, onTestFinished } from 'vitest';
import { runCli } from '#cli/testing/run-cli.ts';
import { createAjv } from '#contracts/schemas.ts';
import { lastingShape } from '#server/change/writes/testing/proposals.ts';
import { startTestServer } from '#server/testing/test-server.ts';
import { exampleIn } from '../testing/doc-examples.ts';

const fixture = (name) => JSON.parse(readFileSync(`contracts/fixtures/${name}.valid.json`, 'utf8'));

/** The official client, set up exactly as docs/mcp.md says. */
async function connect() {
  const server = await startTestServer();
  const settings = exampleIn('mcp.md', 'json', server.url).replace('/path/to/countersign', process.cwd());
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport(JSON.parse(settings).mcpServers.countersign));
  onTestFinished(() => client.close());

  const raw = (name, given) => client.callTool({ name, arguments: given });
  async function call(name, given) {
    const { content, isError } = await raw(name, given);
    if (isError) throw new Error(content[0].text);
    return JSON.parse(content[0].text);
  }
  return { ...server, client, raw, call };
}

it('lists documented tools whose schemas stand alone and tell good arguments from bad', async () => {
  const { tools } = await (await connect()).client.listTools();
  const page = readFileSync('docs/mcp.md', 'utf8');
  const ajv = createAjv({ strict: false });
  const accepts = Object.fromEntries(tools.map(({ name, inputSchema }) => [name, ajv.compile(inputSchema)]));
  expect(tools.filter(({ name }) => !page.includes(`\`${name}\``))).toEqual([]);
  expect(JSON.stringify(tools)).not.toContain('$ref');
  expect(
    accepts.post_message({ case_id: 'CS-1', kind: 'plan', payload: { steps: [{ text: 'Look' }] } }),
  ).toBe(true);
  expect(accepts.post_message({ case_id: 'CS-1', kind: 'plan', payload: { stpes: [] } })).toBe(false);
  expect(accepts.open_case({ module: 'Sales team', title: 'x' })).toBe(false);
});

it('works a case: a question, a gate, a paper, a stage, a write and a claim', async () => {
  const { as, call, raw, decide } = await connect();
  const opening = { module: 'development', title: 'Fix the date', idempotency_key: 'once' };
  const { id: case_id } = await call('open_case', opening);
  expect((await call('open_case', opening)).id).toBe(case_id);

  const { question_id } = await call('post_message', {
    case_id,
    kind: 'question',
    payload: { text: 'Which?' },
  });
  await as('engineer').run(`/cases/${case_id}/messages`, {
    kind: 'answer',
    payload: { question_id, text: 'Both' },
  });
  expect((await call('wait_for_answer', { question_id })).answer.text).toBe('Both');

  const gate = await call('open_gate', { case_id, packet: { title: 'Deploy' } });
  expect(await call('wait_for_decision', { gate_id: gate.id, seconds: 1 })).toMatchObject({
    status: 'still pending',
  });
  const waiting = call('wait_for_decision', { gate_id: gate.id });
  await decide('approver', gate);
  expect(await waiting).toMatchObject({ state: 'approved', packet: { title: 'Deploy' } });

  await expect(call('enter_stage', { case_id, stage: 'design' })).rejects.toThrow('stage_blocked');
  const { contract } = (await call('get_journey', { case_id })).stages[0].needs[0];
  expect((await call('get_contract', { name: contract })).required).toContain('repositories');
  const document = fixture(contract);
  const paper = await call('store_paper', { case_id, contract, document });
  expect(JSON.parse((await raw('read_paper', { paper_id: paper.id })).content[1].text)).toEqual(document);
  expect((await call('enter_stage', { case_id, stage: 'design' })).stage).toBe('design');

  const shape = {
    ...fixture('write-shape'),
    case_types: ['general'],
    expires_at: new Date(Date.now() + 86_400_000),
  };
  const parameters = { ids: [1001], premium: '301.00' };
  const write = await call('propose_write', {
    case_id,
    title: 'Correct it',
    why: 'It is wrong',
    shape,
    parameters,
  });
  expect(await call('wait_for_write', { write_id: write.id, seconds: 0 })).toMatchObject({
    status: 'still pending',
  });
  await decide('approver', await as('approver').read(`/gates/${write.gate_id}`));
  expect((await call('wait_for_write', { write_id: write.id })).state).toBe('committed');
  const claim = await call('submit_claim', { case_id, claimed_outcome: 'success' });
  expect((await call('wait_for_verdict', { claim_id: claim.id })).state).toBe('verified');
  expect((await call('search_knowledge', { q: 'nosuchword' })).items).toEqual([]);
  expect((await call('list_cases', { state: ['open'], q: 'date' })).items).toMatchObject([{ id: case_id }]);
});

it('gives the model the cause of a refusal, or of a server that has gone', async () => {
  const { call, stop } = await connect();
  await expect(call('get_case', {})).rejects.toThrow('This needs case_id.');
  await expect(call('list_cases', { modul: 'support' })).rejects.toThrow('There is no argument modul.');
  await expect(call('open_case', { module: 'sales', title: 'x' })).rejects.toThrow('/module');
  await expect(call('decide_gate', {})).rejects.toThrow('There is no tool');
  await stop();
  await expect(call('list_cases', {})).rejects.toThrow('cannot be reached');
});

it('does not start without a token or a usable address', () => {
  const start = (url, COUNTERSIGN_TOKEN) => runCli(['mcp', '--url', url], { env: { COUNTERSIGN_TOKEN } });
  expect(start('nowhere', ' ')).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('COUNTERSIGN_TOKEN'),
  });
  expect(start('nowhere', 'x')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('is not an address'),
  });
});

it('reads wide rows in pages, and answers a large write with counts and a sample', async () => {
  const { client, call, raw } = await connect();
  const { tools } = await client.listTools();
  expect(tools.find(({ name }) => name === 'read_rows').annotations).toEqual({ readOnlyHint: true });
  const { id: case_id } = await call('open_case', { module: 'support', title: 'Wide rows' });
  const where = [{ column: 'id', is: '>', value: 0 }];
  const read = { case_id, connector: 'policy-db', query: { table: 'covers', where }, limit: 100 };
  expect((await call('read_rows', read)).next).toBe('100');

  const step = { action: 'update', table: 'covers', values: { name: 'x'.repeat(500) }, where, count: '120' };
  const { content } = await raw('propose_write', {
    case_id,
    title: 'Rename',
    why: 'Why not.',
    shape: lastingShape([step]),
  });
  expect(content[0].text.length).toBeLessThan(32_000);
  const { id, packet, more } = JSON.parse(content[0].text);
  expect(packet.effect.tables).toEqual([
    { table: 'covers', counts: [{ action: 'update', cause: 'step', rows: 120 }] },
  ]);
  expect(more).toContain('list_write_rows');
  const page = await call('list_write_rows', { write_id: id, limit: 500 });
  expect(page.next).toBe(String(page.items.length));
});
