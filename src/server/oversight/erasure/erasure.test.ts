import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { runCli } from '#cli/testing/run-cli.ts';
import { DATABASES } from '#connectors/testing/databases.ts';
import { STARTING_POLICIES } from '#core/writes/starting-policies.ts';
import { startMaskedServer } from '#server/change/masking/testing/masked-server.ts';
import { putPolicy } from '#server/change/policies/in-force.ts';
import { requestSteps } from '#server/outcome/requests/testing/requests.ts';
import { SYSTEM } from '#server/platform/context.ts';
import { OPERATIONS } from '#server/platform/http/contract.ts';
import { transact } from '#server/platform/transact.ts';
import { filesHolding } from '#server/testing/store-bytes.ts';
import { scratchFolder, startTestServer } from '#server/testing/test-server.ts';
import { proofSteps } from '../proof/testing/proof-server.ts';

const NAME = 'Zephyrine Quillfeather';
const MAIL = 'zq.77@wexcombe.example';
const TRACES = 'zephyrine|quillfeather|wexcombe';

function erasureSteps({ as, services }) {
  const ask = (terms) => as('admin').run('/control/erasures', { reason: 'Request 41', ...terms });
  async function read(id) {
    await services.jobs.settle();
    return as('auditor').read(`/control/erasures/${id}`);
  }
  async function approve({ id, row_version }) {
    await as('approver').run(`/control/erasures/${id}/decide`, { decision: 'approve', row_version });
    return read(id);
  }
  return { ask, read, approve };
}

/** Puts the person into every kind of place, on three cases. The last holds her only as a handle. */
async function plant(server) {
  const { as, act, openCase, target, run, write, caseId, decide } = server;
  const agent = as('agent');
  const request = await requestSteps(server, { title: `${NAME} is wrong`, description: `Write to ${MAIL}.` });
  await request.take();
  const file = await as('customer').run('/client/attachments?name=letter.txt', Buffer.from(`Dear ${NAME}`));
  await as('customer').run(`${request.path}/messages`, {
    text: `Signed,\n${NAME.toUpperCase()}`,
    attachment_ids: [file.id],
  });
  await as('customer').run('/client/attachments?name=unsent.txt', Buffer.from(`From ${NAME}`));
  await act(request.caseId, 'cancel', { reason: `${NAME} withdrew it` });

  await target.exec(`create table notes (id integer primary key, body text, owner text);
    with recursive n (i) as (select 1 union all select i + 1 from n where i < 600) insert into notes select i, 'Note ' || i, 'Nobody' from n;
    update notes set body = 'About ${NAME}' where id = 555; update notes set owner = '${NAME}' where id = 600`);
  await transact(server.services, SYSTEM, (change) => putPolicy(change, STARTING_POLICIES.one));
  await server.edit({ tables: ['notes'], masked_columns: { 'notes.owner': 'personal' } });
  expect((await run(await write(`update notes set body = body || '.' where id < 600`))).state).toBe(
    'committed',
  );
  await agent.run(`/cases/${caseId}/reads`, {
    connector: 'hr',
    sql: 'select body from notes where id = 555',
  });
  const gate = await server.openGate({ packet: { title: `Refund ${NAME}`, [NAME]: 1 } }, caseId);
  await as('approver').run(`/gates/${gate.id}/comments`, { text: `Is ${NAME} sure?`, asks: true });
  await decide('approver', gate, 'reject', `Not ${NAME}`);
  await agent.run(`/cases/${caseId}/messages`, { kind: 'question', payload: { text: `Who is ${NAME}?` } });
  // Across the end of the first part of a large file.
  await agent.run(`/cases/${caseId}/papers`, {
    key: 'long',
    title: 'Long',
    markdown: `${'x '.repeat(131_068)}${NAME} ${'y '.repeat(9000)}`,
  });
  await agent.run(`/cases/${caseId}/claims`, { claimed_outcome: `${NAME} is content.` });
  const proposal = await as('engineer').run('/knowledge/proposals', {
    reason: 'Useful',
    content: { domain: 'support/notes', title: 'Refunds', body: `As for ${NAME} (${MAIL}), refund at once.` },
  });
  const { row_version, artefact_hash } = await as('approver').read(`/inbox/${proposal.id}`);
  await as('approver').run(`/inbox/${proposal.id}/decide`, {
    decision: 'approve',
    row_version,
    artefact_hash,
  });
  await act(caseId, 'cancel', { reason: 'Over' });

  const masked = await openCase();
  await agent.run(`/cases/${masked.id}/writes`, {
    title: 'Tidy',
    why: 'Untidy',
    connector: 'hr',
    sql: `update notes set body = 'Tidy' where id = 600`,
  });
  await act(masked.id, 'cancel', { reason: 'Over' });
  return [caseId, request.caseId, masked.id];
}

it('leaves the person in no byte of the store or of a fresh backup, and the record still verifies', async () => {
  const server = await startMaskedServer(DATABASES[0].open);
  const { as, services, dataDir, openCase, say, act } = server;
  const [{ ask, approve }, { reportOn, bundleOf }] = [erasureSteps(server), proofSteps(server)];
  const cases = await plant(server);
  const other = await openCase();
  await say(other.id, 'Quill pens are in stock.');
  await services.jobs.settle();
  expect(await filesHolding(TRACES, services.options)).not.toEqual([]);

  const asked = await ask({ values: [` ${NAME.toLowerCase()} `, MAIL], reason: `${NAME} asked` });
  expect(asked.found.cases).toEqual(cases);
  expect(await approve(asked)).toMatchObject({
    state: 'done',
    erased_cases: 3,
    found: { cases: [], places: [] },
    terms: { reason: '[erased] asked' },
  });
  expect(await filesHolding(TRACES, services.options)).toEqual([]);
  const { databaseUrl } = services.options;
  const backup = scratchFolder();
  if (databaseUrl) expect(spawnSync('pg_dump', ['-f', join(backup, 'dump.sql'), databaseUrl]).status).toBe(0);
  else expect(runCli(['backup', '--data', dataDir, backup]).status).toBe(0);
  expect(
    await filesHolding(`${TRACES}|${Buffer.from('Quillfeather').toString('hex')}`, { dataDir: backup }),
  ).toEqual([]);

  expect(await as('auditor').read('/control/ledger/verify?contents=true')).toMatchObject({
    ok: true,
    contents: { faulty: 0 },
  });
  const report = await reportOn(cases[0]);
  expect(report).toMatchObject({
    ok: true,
    gaps: expect.arrayContaining([expect.stringMatching(/^Erased: /)]),
  });
  expect(report.story.at(-1).text).toBe(
    `The contents of ${cases[0]} were erased under ${asked.id}, which Mei Tanaka asked for and Tomas Lindqvist approved.`,
  );
  expect((await bundleOf(other.id)).gaps.filter(({ why }) => why === 'erased')).toEqual([]);
  expect((await as('engineer').read('/search?q=quill')).items).toMatchObject([{ case_id: other.id }]);
  expect((await act(cases[0], 'reopen', { reason: 'Again' })).body.code).toBe('case_erased');
});

it('erases nothing without a second person, and waits for a case that is being worked', async () => {
  const server = await startTestServer();
  const [{ as, openCase, act, services }, { ask, approve, read }] = [server, erasureSteps(server)];
  const [ended, open] = [await openCase({ title: NAME }), await openCase({ description: NAME })];
  await act(ended.id, 'close');
  await as('admin').run('/control/roles', {
    principal_id: 'admin',
    row_version: (await as('admin').read('/control/roles/admin')).row_version,
    roles: ['admin', 'approver'],
  });
  const asked = await ask({ values: [NAME] });
  expect(
    (await as('admin').post(`/control/erasures/${asked.id}/decide`, { decision: 'approve', row_version: 1 }))
      .body.code,
  ).toBe('own_request');
  expect(await read(asked.id)).toMatchObject({
    state: 'waiting',
    erased_cases: 0,
    terms: { values: [NAME] },
  });

  expect(await approve(asked)).toMatchObject({
    state: 'running',
    erased_cases: 1,
    found: { busy_cases: [open.id] },
  });
  expect((await as('agent').read(`/cases/${open.id}`)).description).toBe(NAME);
  await act(open.id, 'close');
  expect(await read(asked.id)).toMatchObject({ state: 'done', erased_cases: 2 });
  expect((await read(asked.id)).terms.values).toBeUndefined();
  expect(await filesHolding(TRACES, services.options)).toEqual([]);
});

it('says where it could not erase, and takes a disabled account', async () => {
  const server = await startTestServer();
  const [{ as }, { ask, approve }] = [server, erasureSteps(server)];
  const { person_id } = await as('admin').run('/control/invitations', {
    name: NAME,
    email: MAIL,
    roles: ['auditor'],
  });
  expect((await approve(await ask({ values: [NAME, MAIL] }))).found.places).toEqual([
    { place: 'Accounts', count: 1, erasable: false },
  ]);
  await as('admin').run(`/control/roles/${person_id}/access`, { row_version: 1, disabled: true });
  expect((await approve(await ask({ values: [NAME, MAIL] }))).found.places).toEqual([]);
  expect(await filesHolding(TRACES, server.services.options)).toEqual([]);
  for (const terms of [
    {},
    { values: ['a-b'] },
    { cases: ['CS-999'] },
    { values: [NAME], older_than_days: 5 },
  ])
    expect((await as('admin').post('/control/erasures', { reason: 'R', ...terms })).status).toBe(422);
});

it('still tells a withdrawn gate from one that expired', async () => {
  const server = await startTestServer();
  const [{ as, openCase, openGate, act }, { ask, approve }] = [server, erasureSteps(server)];
  const { id } = await openCase({ title: NAME });
  await openGate({ expires_in_s: 60 }, id);
  await as('admin').run('/mock/clock', { advance_s: 120 });
  await openGate({}, id);
  await act(id, 'cancel', { reason: 'Duplicate' });
  await approve(await ask({ cases: [id] }));
  const { items } = await as('approver').read(`/gates?case_id=${id}&state=expired`);
  expect(items.map(({ end_reason }) => end_reason)).toEqual([items[0].title, null]);
});

it('does not call a case erased on the word of its own row', async () => {
  const server = await startTestServer();
  const { id } = await server.openCase();
  await proofSteps(server).inStore(
    `update cases set erased_by = 'ER-1'`,
    `delete from cards where case_id = '${id}'`,
  );
  expect((await proofSteps(server).reportOn(id)).fault.reason).toContain('changed in the store');
});

it('keeps cases for as long as retention says, and every page of the mock reads without them', async () => {
  const server = await startTestServer({ stories: 'all' });
  const [{ as, advanceClock, openCase, act }, { ask, approve, read }] = [server, erasureSteps(server)];
  const all = async (path) =>
    (await as('auditor').read(`${path}${path.includes('?') ? '&' : '?'}limit=500`)).items;
  const ids = {};
  for (const list of ['cases', 'gates', 'writes', 'papers', 'batches', 'shapes', 'knowledge/proposals'])
    ids[list] = (await all(`/${list}`)).map(({ id }) => id);
  const asked = await ask({ older_than_days: 1 });
  expect(asked.found.case_count).toBeGreaterThan(10);
  expect(await approve(asked)).toMatchObject({ state: 'standing', erased_cases: asked.found.case_count });

  for (const { method, route } of OPERATIONS.filter(
    ({ route }) => !/\{(?!id\})/.test(route) && !/^\/(sign-in|mock)/.test(route),
  )) {
    const among = route.includes('{id}') ? (ids[route.slice(1, route.indexOf('/{id}'))] ?? []) : [''];
    for (const id of method === 'get' ? among : [])
      expect((await as('auditor').get(route.replace('{id}', id))).status, `${route} ${id}`).toBeLessThan(500);
  }
  for (const id of asked.found.cases)
    expect(await proofSteps(server).reportOn(id)).toMatchObject({ ok: true });
  expect((await as('auditor').read('/control/ledger/verify?contents=true')).ok).toBe(true);
  const [gate] = (await all('/gates')).filter(({ case_id }) => asked.found.cases.includes(case_id));
  expect(await as('auditor').get(`/gates/${gate.id}`)).toMatchObject({
    status: 410,
    body: { code: 'erased' },
  });

  const late = await openCase();
  await act(late.id, 'close');
  await read(asked.id);
  expect((await as('auditor').read(`/cases/${late.id}`)).erased_by).toBeUndefined();
  await advanceClock(8 * 86_400);
  await read(asked.id);
  expect((await as('auditor').read(`/cases/${late.id}`)).erased_by).toBe(asked.id);
});
