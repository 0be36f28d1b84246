import { createPrivateKey } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { runCli } from '#cli/testing/run-cli.ts';
import { createMockServer } from '#mock/mock-server.ts';
import { ensurePolicyDatabase } from '#mock/targets/policy-database.ts';
import { createAgent } from '#sdk/index.ts';
import { DOCUMENTED_URL, everyBlock } from '#sdk/testing/doc-examples.ts';
import { httpClient } from '#server/change/tools/testing/upstreams.ts';
import { startReceiver } from '#server/oversight/webhooks/testing/receiver.ts';
import { readSettings } from '#server/platform/settings.ts';
import { apiClient, shortcuts } from '#server/testing/api-client.ts';
import { copyOrganisation } from '#server/testing/history.ts';
import { scratchFolder } from '#server/testing/test-server.ts';
import { freshDatabaseUrl, hasPostgres } from '#testing/postgres.ts';
import { NOT_RUN, RUN_ELSEWHERE } from './testing/other-blocks.ts';
import { openTerminal, runModule } from './testing/reader.ts';

const BLOCKS = everyBlock();
const runHere = [];

/** A test of one block or several, which is given their code. */
function example(names, check, test = it) {
  const wanted = [names].flat();
  runHere.push(...wanted);
  test(wanted.join(', '), () => check(...wanted.map((name) => BLOCKS.get(name))));
}

// All examples share one mock, and each works on a case of its own.
let dataDir, server, url, agent;
const as = (persona) => apiClient(url, `demo-${persona}`);
const { openCase, openGate, decide } = shortcuts(as);

beforeAll(async () => {
  dataDir = mkdtempSync(join(tmpdir(), 'countersign-'));
  await copyOrganisation(dataDir);
  server = await createMockServer({ dataDir, basePath: '', env: {}, plays: () => false });
  url = await server.listen({ host: '127.0.0.1', port: 0 });
  agent = createAgent({ url, token: 'demo-agent' });
});
afterAll(async () => {
  await server.close();
  rmSync(dataDir, { recursive: true });
});

const fixture = (name) => JSON.parse(readFileSync(`contracts/fixtures/${name}.valid.json`, 'utf8'));
const shell = (commands, options) => openTerminal(url, options).type(commands).ended();
const addConnector = (id, settings) =>
  as('admin').run('/control/connectors', { id, settings: { title: id, ...settings } });

const constants = (values) =>
  Object.entries(values)
    .map(([name, value]) => `const ${name} = ${JSON.stringify(value)};\n`)
    .join('');

/** Runs a fragment with the `agent` that the manual takes for granted, and the other values given. */
const runFragment = (code, values) =>
  runModule(`import { createAgent } from 'countersign/sdk';
    const agent = createAgent({ url: '${url}', token: 'demo-agent' });
    ${constants(values)}${code}`);

/** The one wanted item of a list, once it is there. */
async function itemOf(path, isWanted = () => true) {
  const items = async () => (await as('lead').read(path)).items.filter(isWanted);
  await expect.poll(items).toHaveLength(1);
  return (await items())[0];
}

async function decideInInbox(id, decision) {
  const { row_version, artefact_hash } = await as('lead').read(`/inbox/${id}`);
  await as('lead').run(`/inbox/${id}/decide`, { ...decision, row_version, artefact_hash });
}

async function commit(caseId, wanted) {
  const { id, gate_id } = await agent.proposeWrite(caseId, {
    title: 'Correct it',
    why: 'It is wrong.',
    ...wanted,
  });
  await decideInInbox(gate_id, { decision: 'approve' });
  expect((await agent.waitForWrite(id)).state).toBe('committed');
}

async function correctedCase(policy) {
  const { id } = await openCase();
  await commit(id, {
    connector: 'policy-db',
    sql: `UPDATE policies SET premium = '412.50' WHERE id = ${policy}`,
  });
  return id;
}

const verifierKey = () => as('auditor').read('/control/ledger/verifier-key');

describe("an agent's code", () => {
  example('guide-agent.md: Connect an MCP client (json)', async (settings) => {
    const client = await httpClient(JSON.parse(settings.replace(DOCUMENTED_URL, url)).mcpServers.countersign);
    onTestFinished(() => client.close());
    const call = async (name, given) =>
      JSON.parse((await client.callTool({ name, arguments: given })).content[0].text);
    const { id } = await call('open_case', { module: 'support', title: 'Change a premium' });
    const sql = "UPDATE policies SET premium = '395.00' WHERE number = 'HM-1001'";
    expect(
      await call('propose_write', {
        case_id: id,
        title: 'Change it',
        why: 'Asked.',
        connector: 'policy-db',
        sql,
      }),
    ).toMatchObject({ state: 'gated', consequence: 'update 1 row in policies' });
  });

  example('writes.md: Read and change a database (js)', async (code) => {
    const shown = 'console.log(JSON.stringify({ tables, value, write }));';
    const output = await runFragment(code + shown, { caseId: (await openCase()).id }).ended();
    expect(JSON.parse(output)).toMatchObject({
      tables: expect.arrayContaining([expect.objectContaining({ name: 'contacts' })]),
      value: expect.arrayContaining([{ id: '513', name: 'Sofia Marín' }]),
      write: { state: 'gated', consequence: expect.stringContaining('8 rows in 5 tables') },
    });
  });

  example('access.md: Limit what an agent sees (sql)', async (sql) => {
    const address = join(scratchFolder(), 'staff.db');
    const database = new Database(address);
    onTestFinished(() => database.close());
    database.exec(`create table staff (id integer primary key, name text, salary text);
      insert into staff values (1, 'Zed', '52000'), (2, 'Amy', '48000')`);
    await addConnector('staff', { kind: 'sqlite', address, masked_columns: { 'staff.salary': 'financial' } });

    const [select, update] = sql.split('\n\n');
    const { id } = await openCase();
    const { value } = await agent.read(id, { connector: 'staff', sql: select });
    const handle = /\{masked-[0-9a-f]{32}\}/;
    expect(value).toEqual([{ id: '1', salary: expect.stringMatching(handle) }]);
    await commit(id, { connector: 'staff', sql: update.replace(handle, value[0].salary) });
    expect(database.prepare('select salary from staff').pluck().all()).toEqual(['52000', '52000']);
  });

  example("claims.md: Check that an agent's work is done (js)", async (code) => {
    expect(await runFragment(code, { caseId: await correctedCase(1040) }).ended()).toBe('verified\n');
  });

  example('claims.md: Name checks for other changes (json)', async (claim) => {
    const quotes = createServer((_request, response) =>
      response.writeHead(200, { 'Content-Type': 'application/json' }).end('{"version":"4.2"}'),
    );
    await once(quotes.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => quotes.close().closeAllConnections());
    await addConnector('quotes', { kind: 'http', address: `http://127.0.0.1:${quotes.address().port}` });
    expect((await agent.claim((await openCase()).id, JSON.parse(claim))).state).toBe('verified');
  });

  example('cases.md: Move through the stages (js)', async (code) => {
    const { id } = await openCase({ module: 'development' });
    await agent.storePaper(id, { contract: 'branch-set', document: fixture('branch-set') });
    await agent.enterStage(id, 'design');
    const running = runFragment(code, { caseId: id, brief: fixture('brief') });
    await decide('approver', await itemOf(`/gates?case_id=${id}`));
    await running.ended();
    expect((await agent.getCase(id)).stage.key).toBe('build');
  });

  example('cases.md: Keep papers (js)', async (code) => {
    const { id } = await openCase();
    await runFragment(code, { caseId: id }).ended();
    const { items } = await agent.listCards(id);
    expect(items.map(({ kind }) => kind)).toEqual(['case', 'paper', 'finding']);
  });

  example('cases.md: Hand work to another module (js)', async (code) => {
    const shown = 'console.log(state, packet.request.what);';
    const running = runFragment(code + shown, { caseId: (await openCase()).id });
    const { id } = await itemOf('/inbox', ({ kind }) => kind === 'handover');
    await decideInInbox(id, { decision: 'reject', reason: 'Not this week' });
    expect(await running.ended()).toBe('rejected Make policies that began on 29 February renew\n');
  });

  example('studio.md: Share what you learn in Knowledge (js)', async (code) => {
    const content = { domain: 'support', title: 'A renewal premium is wrong', body: 'Look at the import.' };
    await decideInInbox((await agent.proposeKnowledge({ content, reason: 'It recurs.' })).id, {
      decision: 'approve',
    });
    await runFragment(code, {}).ended();
    const { id } = await itemOf('/knowledge/proposals?state=open');
    expect(JSON.stringify(await agent.readKnowledgeProposal(id))).toContain('Check the quote first.');
  });
});

describe('commands against a server', () => {
  example('api.md: Call the API (sh)', async (commands) => {
    const opened = JSON.parse(await shell(commands));
    expect(opened.title).toBe('Quotes use old rates');
    expect(JSON.parse(await shell(commands))).toEqual(opened);
  });

  example('console.md: Find things in the console (sh)', async (commands) => {
    const { id } = await openCase({ title: 'A renewal has the wrong premium' });
    expect(JSON.parse(await shell(commands)).items).toContainEqual(expect.objectContaining({ id }));
  });

  example('stops.md: Stop agents, and recover from failures (sh)', async (commands) => {
    const { id, row_version } = JSON.parse(await shell(commands));
    onTestFinished(() =>
      as('admin').run(`/control/kill-switch/${id}/release`, { row_version, reason: 'Over' }),
    );
    const read = { connector: 'policy-db', sql: 'SELECT id FROM policies' };
    expect((await as('agent').post(`/cases/${(await openCase()).id}/reads`, read)).status).toBe(423);
  });

  example('config.md: Keep the configuration in a file (sh)', async (commands) => {
    expect(await shell(commands, { token: 'admin' })).toBe(
      'The installation already agrees with the file.\n'.repeat(2),
    );
  });

  example('claims.md: Report tests from CI (sh)', async (commands) => {
    const { id } = await openCase();
    const files = { 'package.json': { scripts: { test: 'true' } } };
    expect(await shell(commands.replace('CS-12', id), { token: 'verifier', files })).toContain(
      `The tests passed. Recorded on ${id}`,
    );
  });

  example('runner.md: Work cases with the runner (sh)', async (commands) => {
    const scripted = commands.replace(/(?<=MODEL_URL=)\S+/, server.services.settings.MODEL_URL);
    await openTerminal(url, { token: 'dev-agent' })
      .type(scripted)
      .printed(`Working this agent's cases at ${url}, with my-model.\n`);
  });
});

describe('checks of the record', () => {
  example('tutorial.md: 5. Verify the record (sh)', async (commands) => {
    expect(await shell(commands)).toContain('The chain holds');
  });

  example('ledger.md: Verify the ledger (sh)', async (commands) => {
    const read = (what) => as('auditor').read(`/control/ledger/${what}`);
    const files = {
      'checkpoint.json': await read('checkpoint'),
      'public-key.pem': (await read('public-key')).pem,
      'ledger.jsonl': await read('export'),
    };
    expect(await shell(commands, { files })).toContain(
      `The chain holds: ${files['ledger.jsonl'].trim().split('\n').length} records`,
    );
  });

  example('ledger.md: Watch it from another machine (sh)', async (commands) => {
    const { cwd, type } = openTerminal(url, {
      token: 'auditor',
      files: { 'verifier-key.txt': await verifierKey() },
    });
    await type(commands).printed(/records/);
    expect(existsSync(join(cwd, 'seen.note'))).toBe(true);
  });

  example('proof.md: Prove a case to an outsider (sh)', async (commands) => {
    const proof = await as('auditor').read(`/cases/${await correctedCase(1043)}/proof`);
    const files = { 'CS-12.proof.json': proof, 'verifier-key.txt': await verifierKey() };
    expect(await shell(commands, { files })).toMatch(/^The proof of CS-\d+ holds/);
  });

  example('claims.md: Verify an exported claim (sh)', async (commands) => {
    const { id } = await agent.claim(await correctedCase(1046), { claimed_outcome: 'It is right.' });
    const files = { 'CL-12.json': await as('auditor').read(`/claims/${id}/export`) };
    expect(await shell(commands, { files })).toMatch(/^verified/i);
  });
});

describe("an administrator's commands", () => {
  example(
    [
      'guide-admin.md: Start it (sh)',
      'people.md: Reset a password (sh)',
      'operations.md: Back up and restore (sh)',
    ],
    async (serve, resetPassword, backUpAndRestore) => {
      const { cwd, type } = openTerminal(url);
      const output = await type(serve).printed(/countersign\.example\.com\/welcome#\S+\n/);
      await apiClient(/is at (\S+)/.exec(output)[1]).run('/sign-in/link/accept', {
        token: /welcome#(\S+)/.exec(output)[1],
        password: 'nine green lanterns',
        first_admin: { name: 'Noor Haddad', email: 'noor@example.com' },
      });
      expect(await type(resetPassword).ended()).toMatch(/welcome#\S+/);
      await type(backUpAndRestore).ended();
      expect(existsSync(join(cwd, 'var/lib/countersign-new/countersign.db'))).toBe(true);
    },
  );

  example(
    'operations.md: Choose a store (sh)',
    async (commands) => {
      const { cwd, type } = openTerminal(url);
      await copyOrganisation(join(cwd, 'var/lib/countersign'));
      const local = commands.replace(/postgresql:\S+/, `'${await freshDatabaseUrl()}'`);
      expect(await type(local).ended()).toContain("The copy's ledger holds");
    },
    it.skipIf(!hasPostgres),
  );

  example('ledger.md: Look after the signing key (sh)', async (commands) => {
    const { cwd, type } = openTerminal(url);
    await type(commands).ended();
    expect(createPrivateKey(readFileSync(join(cwd, 'signing-key.pem'))).asymmetricKeyType).toBe('ed25519');
  });

  for (const name of ['notifications.md: Send mail (sh)', 'people.md: Sign in with OpenID Connect (sh)']) {
    example(name, async (commands) => {
      const settings = readSettings(
        JSON.parse(await shell(`${commands}node -p 'JSON.stringify(process.env)'`)),
      );
      const exported = commands.match(/(?<=export COUNTERSIGN_)\w+/g);
      expect(exported.filter((variable) => !settings[variable])).toEqual([]);
    });
  }

  example(
    ['notifications.md: Send webhooks (json)', 'notifications.md: Check the signature (js)'],
    async (documented, code) => {
      const receiver = await startReceiver();
      const wanted = { name: 'On call', url: receiver.url, format: 'json', events: ['gate.opened'] };
      const { secret } = await as('admin').run('/control/webhooks', wanted);
      onTestFinished(() => receiver.close());
      await openGate();
      await expect.poll(() => receiver.received).toHaveLength(1);

      const [{ body, headers }] = receiver.received;
      const shown = 'console.log(JSON.stringify(event));';
      const event = JSON.parse(await runModule(constants({ secret, body, headers }) + code + shown).ended());
      const fieldsOf = ({ data, ...rest }) => [Object.keys(rest).sort(), Object.keys(data).sort()];
      expect(fieldsOf(JSON.parse(documented))).toEqual(fieldsOf(event));
    },
  );
});

describe('connectors without a server', () => {
  example(
    ['connectors.md: Write a plug-in (js)', 'connectors.md: Write a plug-in (js 2)'],
    async (plugin, suite) => {
      const shape = {
        ...fixture('write-shape'),
        connector: 'log',
        form: 'E',
        parameters: {},
        expires_at: '2999-01-01T00:00:00Z',
        steps: [{ kind: 'http', method: 'POST', path: '/notes', body: { text: 'Hello' } }],
      };
      const subject = `import { readFileSync, writeFileSync } from 'node:fs';
      import logbook from './logbook.js';
      const on = (file) => logbook.create({ name: 'log', options: { file } });
      function createSubject() {
        writeFileSync('log', '');
        return {
          connector: on('log'), unreachable: on('no/such'), shape: ${JSON.stringify(shape)}, parameters: {},
          check: { check_type: 'state_readback', query: { path: '/' } },
          snapshot: async () => readFileSync('log', 'utf8'),
        };
      }`;
      const running = runModule(subject + suite, (cwd) => writeFileSync(join(cwd, 'logbook.js'), plugin));
      expect(await running.ended()).toMatch(/pass [1-9]/);
    },
  );

  example('connectors.md: The interface (js)', async (code) => {
    const running = runModule(code, (cwd) => ensurePolicyDatabase(join(cwd, 'policies.db')));
    expect(await running.ended()).toContain('HM-1041');
  });
});

describe('documents and excerpts', () => {
  const faultsIn = (contract, input) =>
    JSON.parse(runCli(['contract', 'check', contract, '-', '--json'], { input }).stdout).violations;

  example('policy.md: Set who must approve what (json)', (rule) => {
    expect(faultsIn('policy', `{ "schema_version": 1, "name": "refunds", "rules": [${rule}] }`)).toEqual([]);
  });

  example('writes.md: Repeat a write with a shape (json)', (shape) => {
    expect(faultsIn('write-shape', shape)).toEqual([]);
  });

  example('contracts.md: Check a document against a contract (console)', async (session) => {
    const [, command, output] = /^\$ (.*)\n([^]*)/.exec(session);
    expect(await openTerminal(url).type(command).ended(1)).toBe(output);
  });

  example('operations.md: Host the console elsewhere (html)', (lines) => {
    const tagsOf = (html) => html.replace(/(href|content)="[^"]*"|\s/g, '$1');
    expect(tagsOf(readFileSync('index.html', 'utf8'))).toContain(tagsOf(lines));
  });

  example('architecture.md: Adding a workspace (ts)', (excerpt) => {
    expect(readFileSync('src/server/work/cases/feature.ts', 'utf8')).toContain(excerpt);
  });
});

describe('the manual as a whole', () => {
  it('has no block that is neither run nor listed with a reason', () => {
    const listed = [RUN_ELSEWHERE, NOT_RUN].flatMap((list) => Object.values(list).flat());
    expect([...runHere, ...listed].sort()).toEqual([...BLOCKS.keys()].sort());
  });

  it.each(Object.entries(RUN_ELSEWHERE))('has its pages read by %s', (file, names) => {
    const test = readFileSync(file, 'utf8');
    expect(names.filter((name) => !test.includes(`'${name.split(':')[0]}'`))).toEqual([]);
  });

  it('names only scripts that exist, in the blocks that are not run too', () => {
    const named = [...BLOCKS.values()].join('').match(/(?<=npm run )[\w:]+/g);
    const { scripts } = JSON.parse(readFileSync('package.json', 'utf8'));
    expect(named.filter((name) => !scripts[name])).toEqual([]);
  });
});
