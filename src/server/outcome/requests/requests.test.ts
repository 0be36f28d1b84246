import { describe, expect, it } from 'vitest';
import { startTestServer } from '#server/testing/test-server.ts';
import { UNSEARCHABLE_FILES, UNTIDY_JSON } from '#server/work/papers/testing/files.ts';
import { settingShape, writeSteps } from '#server/change/writes/testing/proposals.ts';
import { requestSteps, WANTED } from './testing/requests.ts';

const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
);
const PROGRAM = Buffer.concat([Buffer.from('\x7fELF\x02\x01\x01'), Buffer.alloc(80)]);

const upload = (caller, name, bytes) =>
  caller.post(`/client/attachments?name=${encodeURIComponent(name)}`, bytes, {
    headers: { 'Content-Type': 'application/octet-stream' },
  });
const inboxOf = async (caller) => (await caller.read('/inbox')).items.map(({ title }) => title);

describe('sending', () => {
  it.each(['payroll', 'unheard_of'])(
    'refuses the module %s, and names only those that the form offers',
    async (module) => {
      const { as } = await startTestServer();
      await as('admin').run('/control/modules', { module: 'payroll', title: 'Payroll' });
      expect(await as('customer').post('/client/requests', { ...WANTED, module })).toMatchObject({
        status: 400,
        body: {
          errors: [
            { pointer: '/module', rule: 'enum', message: 'must be support, configuration or development' },
          ],
        },
      });
    },
  );

  it('opens a case with an arrival, in which identifiers are handles and attachments are papers', async () => {
    const server = await startTestServer();
    const { as } = server;
    const secrets = ['pat@alder.example', '020 7946 0142', 'GB33BUKB20201555555555'];
    const description = `Write to ${secrets[0]}, ring ${secrets[1]}, or refund to ${secrets[2]}.`;
    const { body: picture } = await upload(as('customer'), 'screen.txt.png', PNG);
    const request = await requestSteps(server, {
      title: `For ${secrets[0]}`,
      description,
      attachment_ids: [picture.id],
      urgent: true,
    });

    expect(await request.seen()).toMatchObject({
      status: 'received',
      conversation: [{ text: description, attachments: [{ name: 'screen.txt.png', bytes: PNG.length }] }],
    });
    await request.assign();
    const onCase = await as('agent').read(`/cases/${request.caseId}`);
    expect(onCase).toMatchObject({
      priority: 'high',
      customer: { id: 'alder' },
      title: expect.stringMatching(/^For {email-\d+}$/),
    });
    const { items: papers } = await as('agent').read(`/papers?case_id=${request.caseId}`);
    expect(papers.map(({ contract, format }) => contract ?? format).sort()).toEqual([
      'image',
      'markdown',
      'normalised-arrival',
    ]);

    const forStaff = [onCase, papers, await server.records()];
    for (const path of ['cards', 'request'])
      forStaff.push(await as('engineer').read(`/cases/${request.caseId}/${path}`));
    forStaff.push(await as('engineer').read('/inbox'));
    for (const secret of secrets) expect(JSON.stringify(forStaff)).not.toContain(secret);
    expect((await as('engineer').read(`/cases?q=${request.id}`)).items).toMatchObject([
      { id: request.caseId },
    ]);
  });

  it('makes one request of a draft that is sent twice, under any key', async () => {
    const { as } = await startTestServer();
    const { body: picture } = await upload(as('customer'), 'screen.png', PNG);
    const send = (more) =>
      as('customer').run('/client/requests', { ...WANTED, origin_key: 'draft-1', ...more });
    const twice = await Promise.all([1, 2].map(() => send({ attachment_ids: [picture.id] })));
    expect(twice[0].id).toBe(twice[1].id);
    expect((await send({ origin_key: 'draft-2' })).id).not.toBe(twice[0].id);
    expect((await as('customer').read('/client/requests')).items).toHaveLength(2);
  });

  it.each([
    ['a program under the name of a picture', 'photo.png', PROGRAM, 422, 'file_type'],
    ['an empty file', 'empty.txt', Buffer.alloc(0), 422, 'empty_file'],
    ['a file past the limit', 'scan.txt', Buffer.alloc(25 * 2 ** 20 + 1, 'a'), 413, 'body_too_large'],
  ])('refuses %s', async (_, name, bytes, status, code) => {
    const { as } = await startTestServer();
    expect(await upload(as('customer'), name, bytes)).toMatchObject({ status, body: { code } });
  });

  it('takes files as they are, and gives each back to its own customer alone, as it was sent', async () => {
    const server = await startTestServer();
    const { as, url } = server;
    const request = await requestSteps(server);
    await request.assign();
    const files = [
      ...UNSEARCHABLE_FILES,
      ...UNTIDY_JSON,
      ['pat@alder.example list.csv', 'phone\r\n2025550143'],
    ];
    for (const [name, bytes] of files) {
      const { id } = (await upload(as('customer'), name, Buffer.from(bytes))).body;
      const sent = await as('customer').run(`${request.path}/messages`, {
        text: 'See',
        attachment_ids: [id],
      });
      const [attachment] = sent.conversation.at(-1).attachments;
      expect(attachment).toEqual({ id: expect.any(String), name, bytes: Buffer.from(bytes).length });
      const path = `${request.path}/attachments/${attachment.id}`;
      const saved = await fetch(`${url}/api/v1${path}`, {
        headers: { Authorization: 'Bearer demo-customer' },
      });
      expect(Buffer.from(await saved.arrayBuffer()).equals(Buffer.from(bytes)), name).toBe(true);
      expect((await as('customer2').get(path)).status).toBe(404);
    }
    const forStaff = await as('engineer').read(`/cases/${request.caseId}/request`);
    const [{ name, paper_id }] = forStaff.request.conversation.at(-1).attachments;
    expect(name).toMatch(/^{email-\d+} list.csv$/);
    expect(await as('agent').read(`/papers/${paper_id}`)).toMatchObject({ handles: 1 });
    const { hash } = await as('agent').run(`/cases/${request.caseId}/papers`, {
      key: 'x',
      markdown: 'Internal',
    });
    expect((await as('customer').get(`${request.path}/attachments/${hash}`)).status).toBe(404);
  });

  it('gives back a file that version 0.1 kept only with handles, without them', async () => {
    const server = await startTestServer();
    const { body } = await upload(server.as('customer'), 'a.txt', 'pat@alder.example, 020 7946 0142');
    const request = await requestSteps(server, { title: 'For pat@alder.example', attachment_ids: [body.id] });
    const seenByStaff = await server.as('engineer').read(`/cases/${request.caseId}/request`);
    const [{ paper_id, ...asReleased }] = seenByStaff.request.conversation[0].attachments;
    await server.services.store.write((db) =>
      db
        .updateTable('request_entries')
        .set({ attachments: JSON.stringify([asReleased]) })
        .execute(),
    );
    expect(await server.as('customer').read(`${request.path}/attachments/${asReleased.id}`)).toBe(
      'pat@alder.example, [a phone number]',
    );
  });

  it('posts a message once, however often its draft is sent', async () => {
    const server = await startTestServer();
    const request = await requestSteps(server);
    const { body: picture } = await upload(server.as('customer'), 'screen.png', PNG);
    const send = (more) =>
      server
        .as('customer')
        .run(`${request.path}/messages`, { text: 'Any news?', origin_key: 'one', ...more });
    await send({ attachment_ids: [picture.id] });
    await send({ origin_key: 'two' });
    await server.act(request.caseId, 'close');
    expect((await send({ attachment_ids: [picture.id] })).conversation).toHaveLength(3);
  });

  it('does not let one customer attach the upload of another', async () => {
    const { as } = await startTestServer();
    const { body: picture } = await upload(as('customer'), 'screen.png', PNG);
    const sent = await as('customer2').post('/client/requests', { ...WANTED, attachment_ids: [picture.id] });
    expect(sent.body.code).toBe('unknown_attachment');
    expect((await as('customer2').read('/client/requests')).items).toEqual([]);
  });
});

describe('the work', () => {
  it('is taken once, with a type that cannot be changed for an easier one', async () => {
    const server = await startTestServer();
    const request = await requestSteps(server);
    await request.take({ agent_id: 'agent', case_type: 'data-fix' });
    expect((await request.take({}, 'lead')).body.code).toBe('already_taken');
    expect(await server.as('agent').read(`/cases/${request.caseId}`)).toMatchObject({
      case_type: 'data-fix',
      owner: { id: 'engineer' },
      agent: { id: 'agent' },
    });
    expect((await server.act(request.caseId, 'assign', { case_type: 'general' })).body.code).toBe(
      'type_settled',
    );

    const begun = await requestSteps(server, { title: 'Another' });
    await begun.assign();
    await server.as('agent').run(`/cases/${begun.caseId}/stage`, { stage: 'diagnose' });
    expect((await begun.take({ case_type: 'question' })).body.code).toBe('type_settled');
  });

  it('shows the customer stages and replies, live, and no internal note', async () => {
    const server = await startTestServer();
    const { as, say, listen } = server;
    const request = await requestSteps(server);
    const { events } = await listen('customer', 'client:alder');
    await request.take({ agent_id: 'agent' });
    await say(request.caseId, 'Internal: the import is at fault');
    await server.openGate({}, request.caseId);
    await as('agent').run(`/cases/${request.caseId}/stage`, { stage: 'diagnose' });
    await as('engineer').run(`/cases/${request.caseId}/request/replies`, { text: 'We are on it.' });

    const seen = await request.seen();
    expect(seen).toMatchObject({
      status: 'in_progress',
      stage: 'We are finding the cause',
      conversation: [{ kind: 'request' }, { kind: 'reply', by: null, text: 'We are on it.' }],
    });
    expect(seen.steps.map(({ state }) => state)).toEqual(['done', 'doing', 'todo', 'todo', 'todo']);
    const entered = (await server.records()).find(({ kind }) => kind === 'case.stage_entered');
    expect(Date.parse(seen.expected_by) - Date.parse(entered.at)).toBe((45 + 20 + 10 + 10) * 60_000);
    expect(JSON.stringify(seen)).not.toMatch(/Internal|Priya|CS-|GT-/);
    expect((await as('auditor').read(`/cases/${request.caseId}/request`)).request).toEqual(seen);
    await expect
      .poll(() => events)
      .toEqual(
        Array(4).fill({ kind: 'request.updated', request_id: request.id, seq_no: expect.any(Number) }),
      );
  });

  it('takes an agent’s question to the customer, and the answer back', async () => {
    const server = await startTestServer();
    const { as } = server;
    const request = await requestSteps(server);
    await request.assign();
    const ask = (text) =>
      as('agent').run(`/cases/${request.caseId}/messages`, { kind: 'question', payload: { text } });
    const [{ question_id }, internal] = [
      await ask('Contact for callback?'),
      await ask('Is the import safe to rerun?'),
    ];
    await as('engineer').run(`/cases/${request.caseId}/request/replies`, {
      question_id,
      text: 'Where can we reach you?',
    });
    expect((await as('customer').read('/client/requests?needs_me=true')).items).toMatchObject([
      { status: 'needs_answer' },
    ]);
    expect(await inboxOf(as('engineer'))).toEqual([
      `New request: ${WANTED.title}`,
      'Is the import safe to rerun?',
    ]);

    const answer = (id) =>
      as('customer').post(`${request.path}/messages`, { question_id: id, text: 'At pat@alder.example' });
    expect((await answer(internal.question_id)).body.code).toBe('question_gone');
    const waiting = as('agent').read(`/questions/${question_id}?wait=30`);
    await answer(question_id);
    expect((await waiting).answer.text).toMatch(/^At {email-\d+}$/);
    expect((await answer(question_id)).body.code).toBe('question_gone');
  });
});

describe('the Inbox', () => {
  const reply = ({ as }, { caseId }) =>
    as('engineer').run(`/cases/${caseId}/request/replies`, { text: 'We will look.' });

  it('keeps a request until it has an owner or has ended, with urgent ones first', async () => {
    const server = await startTestServer();
    const waiting = () => inboxOf(server.as('lead'));
    const request = await requestSteps(server, { title: 'Calm' });
    await server.advanceClock(86_400);
    await requestSteps(server, { title: 'Burning', urgent: true });
    await reply(server, request);
    expect(await waiting()).toEqual(['New request: Burning', 'New request: Calm']);
    await request.ask();
    expect(await waiting()).toContain('New request: Calm');
    await server.act(request.caseId, 'close');
    expect(await waiting()).toEqual(['New request: Burning']);
    await server.act(request.caseId, 'reopen', { reason: 'Too early' });
    expect(await inboxOf(server.as('engineer'))).toContain('New request: Calm');
    await request.take();
    expect(await waiting()).toEqual(['New request: Burning']);
  });

  it.each([
    ['a request to accept', (_, request) => request.ask()],
    ['acceptance', (_, request) => request.judge('accept')],
    ['closing', ({ act }, { caseId }) => act(caseId, 'close')],
    ['cancelling', ({ act }, { caseId }) => act(caseId, 'cancel', { reason: 'Not ours' })],
  ])('keeps an unread message through %s, until it is read', async (_, step) => {
    const server = await startTestServer();
    const request = await requestSteps(server);
    await request.take();
    await request.ask();
    await server.as('customer').run(`${request.path}/messages`, { text: 'Wait, there is more.' });
    expect((await step(server, request)).status).toBeLessThan(300);
    expect(await inboxOf(server.as('engineer'))).toEqual([`New message: ${WANTED.title}`]);
    await request.take();
    expect(await inboxOf(server.as('engineer'))).toEqual([]);
  });
});

it('shows a customer no handle: their own details as they wrote them, and nobody else’s', async () => {
  const server = await startTestServer();
  const request = await requestSteps(server, { description: 'I am pat@alder.example' });
  await request.assign();
  await server.as('agent').run(`/cases/${request.caseId}/papers`, { key: 'x', markdown: '020 7946 0142' });
  const [own] = /{.+}/.exec((await server.as('agent').read(`/cases/${request.caseId}`)).description);
  await server.as('customer').run(`${request.path}/messages`, { text: 'What is {phone-1}?' });
  const asked = await request.ask(`We wrote to ${own}, and rang {phone-1}.`);

  const plain = 'We wrote to pat@alder.example, and rang [a phone number].';
  expect((await request.seen()).conversation.at(-1).text).toBe(plain);
  expect((await server.as('customer').read(`${request.path}/acceptance`)).summary.done).toBe(plain);
  expect(JSON.stringify(asked.body)).not.toContain('pat@');
});

describe('acceptance', () => {
  async function verifiedFix() {
    const server = await startTestServer();
    const request = await requestSteps(server);
    await request.take({ agent_id: 'agent', case_type: 'data-fix' });
    const writes = await writeSteps({ ...server, openCase: () => ({ id: request.caseId }) });
    async function write(value) {
      const proposed = await writes.propose(
        settingShape('policies', 'holder', { case_types: ['data-fix'] }),
        { id: 1001, value },
      );
      await writes.decideGate(proposed.gate_id);
      await writes.outcomeOf(proposed);
    }
    const blocked = await request.ask();
    await write('Imani Reid');
    const { id } = await server
      .as('agent')
      .run(`/cases/${request.caseId}/claims`, { claimed_outcome: 'Done.' });
    await server.as('agent').read(`/claims/${id}?wait=30`);
    return { ...server, request, write, blocked };
  }

  it('waits for the verdict, says what was checked, and closes the case on the summary’s hash', async () => {
    const { as, request, blocked, records } = await verifiedFix();
    expect(blocked.body.code).toBe('verdict_blocks');
    await request.ask('First wording');
    const first = await as('customer').read(`${request.path}/acceptance`);
    expect(first.summary).toMatchObject({
      asked: WANTED.description,
      checks: { verified: true, checked: [expect.stringContaining('read back')] },
    });

    await request.ask('Second wording');
    expect((await request.judge('accept', undefined, first)).body.code).toBe('stale_summary');
    const second = await as('customer').read(`${request.path}/acceptance`);
    const altered = { ...second, summary: { ...second.summary, done: 'Something else' } };
    expect((await request.judge('accept', undefined, altered)).body.code).toBe('stale_summary');

    const { body } = await request.judge('accept');
    const record = (await records()).find(({ kind }) => kind === 'acceptance.decided');
    expect(record).toMatchObject({
      record_hash: body.decision.record_hash,
      hashes: { artefact: second.artefact_hash },
    });
    expect((await as('engineer').read(`/cases/${request.caseId}`)).state).toBe('closed');
    expect((await request.judge('return', 'No')).body.code).toBe('not_waiting');
  });

  it('previews a check that failed', async () => {
    const { as, request } = await verifiedFix();
    const evidence = { check_type: 'test_run', target: 'ci', expected: 'green', observed_value: 'red' };
    await as('verifier').run(`/cases/${request.caseId}/evidence`, evidence);
    await expect
      .poll(async () => (await as('engineer').read(`/cases/${request.caseId}/request`)).checks)
      .toMatchObject({ verified: false, failed: ['Tests were run separately, and failed (1 check).'] });
  });

  it.each([
    ['a return', (_, request) => request.judge('return', 'Still wrong')],
    [
      'a reopening',
      async ({ act }, request) => {
        await request.judge('accept');
        await act(request.caseId, 'reopen', { reason: 'Still wrong' });
      },
    ],
  ])('counts no check from before %s', async (_, step) => {
    const server = await verifiedFix();
    const { as, request } = server;
    await request.ask();
    await step(server, request);
    expect((await request.ask('We did more.')).body.summary.checks).toMatchObject({
      verified: false,
      checked: [],
      not_checked: expect.arrayContaining([expect.stringContaining('since the work was reopened')]),
    });
    const { id } = await as('agent').run(`/cases/${request.caseId}/claims`, { claimed_outcome: 'Now.' });
    await as('agent').read(`/claims/${id}?wait=30`);
    expect((await request.ask('We did more.')).body.summary.checks.verified).toBe(true);
  });

  it('no longer stands once the case is reopened, and keeps its receipt', async () => {
    const server = await startTestServer();
    const request = await requestSteps(server);
    await request.ask();
    const { decision } = (await request.judge('accept')).body;
    await server.act(request.caseId, 'reopen', { reason: 'Internal: it broke again' });
    expect(await server.as('customer').read(`${request.path}/acceptance`)).toMatchObject({
      state: 'withdrawn',
      decision,
    });
    await server.act(request.caseId, 'close');
    expect((await request.seen()).status).toBe('closed');
  });

  it('is withdrawn when the system is changed again', async () => {
    const { request, write } = await verifiedFix();
    await request.ask();
    await write('Someone else');
    expect((await request.seen()).status).toBe('in_progress');
    expect((await request.judge('accept')).body.code).toBe('not_waiting');
  });

  it('says so when nothing was checked and, if returned, reopens the case for its owner alone', async () => {
    const server = await startTestServer();
    const { as } = server;
    const request = await requestSteps(server);
    await request.take();
    await server.act(request.caseId, 'close');
    const { summary } = (await request.ask()).body;
    expect(summary.checks).toMatchObject({
      verified: false,
      checked: [],
      not_checked: expect.arrayContaining([expect.stringContaining('Nobody has checked')]),
    });

    expect((await request.judge('return')).body.code).toBe('reason_required');
    await request.judge('return', 'It is still wrong.');
    expect((await as('engineer').read(`/cases/${request.caseId}`)).state).toBe('open');
    expect(await inboxOf(as('engineer'))).toEqual([`Returned: ${WANTED.title}`]);
    expect(await inboxOf(as('lead'))).not.toContain(`Returned: ${WANTED.title}`);
  });
});
