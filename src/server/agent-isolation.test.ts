import { readFileSync } from 'node:fs';
import { expect, it, onTestFinished } from 'vitest';
import { DATABASES } from '#connectors/testing/databases.ts';
import { startMaskedServer } from './change/masking/testing/masked-server.ts';
import { EMAIL, MASKS, PLANTED } from './change/masking/testing/staff-schema.ts';
import { lastingShape } from './change/writes/testing/proposals.ts';
import { startReceiver } from './oversight/webhooks/testing/receiver.ts';
import { principalOf } from './platform/auth/credentials.ts';
import { readerFor } from './platform/context.ts';
import { OPERATIONS } from './platform/http/contract.ts';
import { COUNT_UP_TO } from './platform/paging.ts';
import { transact } from './platform/transact.ts';
import { GROUP_ACCESS, OPERATION_ACCESS } from './testing/expected-access.ts';
import { openCase } from './work/cases/open-case.ts';

const WORDS = 'Confidential to this case';
const shape = lastingShape(
  [
    {
      action: 'update',
      table: 'staff',
      values: { name: { param: 'name' } },
      where: [{ column: 'id', is: '=', value: 1 }],
    },
  ],
  { name: 'rename', connector: 'hr', parameters: { name: { type: 'text' } } },
);

/** A valid body for each command on a record that agents may send, so that only access can refuse it. */
const BODIES = {
  submitClaim: { claimed_outcome: 'Done.' },
  checkClaim: {},
  commentOnGate: { text: 'T' },
  openGate: { packet: { title: 'T' } },
  reviseGate: { row_version: 1, packet: { title: 'T' } },
  requestHandover: { to_module: 'development', what: 'W', why: 'W', done_means: ['D'] },
  completeHandover: {
    row_version: 1,
    result: 'failed',
    summary: 'S',
    proof_level: 'stated',
    revert_path: 'R',
    done_means: [{ id: 'item-1', met: false }],
  },
  withdrawHandover: { row_version: 1, reason: 'R' },
  enterStage: { stage: 'diagnose' },
  postMessage: { kind: 'progress', payload: { text: 'T' } },
  storePaper: { key: 'k', markdown: 'M' },
  uploadPaper: Buffer.from('Text'),
  issuePaperToken: {},
  proposeShape: { shape: { ...shape, name: 'other' }, why: 'W' },
  extendShape: { row_version: 1, expires_at: '2100-01-01T00:00:00Z', why: 'W' },
  proposeWrite: { title: 'T', why: 'W', connector: 'hr', sql: "UPDATE staff SET name = 'Zak'" },
  readThroughConnector: { connector: 'hr', sql: 'SELECT * FROM staff' },
  leaseTask: { runner: 'runner-1' },
  saveCheckpoint: { runner: 'runner-1', revision: 0, memory: {} },
  runSkill: { skill: 'any', inputs: {} },
  proposeRoute: { packet: JSON.parse(readFileSync('contracts/fixtures/route-packet.valid.json', 'utf8')) },
  revertWrite: { row_version: 1, reason: 'R' },
};

/** A case with a record of every kind, made by `agent` while nothing was masked. */
async function caseWithEverything() {
  const server = await startMaskedServer(DATABASES[0].open, {
    masks: {},
    env: { COUNTERSIGN_WEBHOOK_HOSTS: '127.0.0.1' },
  });
  const { as, caseId, target, write, run } = server;
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  await as('admin').run('/control/webhooks', {
    name: 'All',
    url: receiver.url,
    format: 'json',
    events: ['gate.opened', 'write.settled', 'claim.decided'],
  });
  const add = (path, body) => as('agent').run(`/cases/${caseId}/${path}`, body);

  const writes = [
    await run(await write(`UPDATE staff SET salary = salary + 0, name = 'Zoe' WHERE email = '${EMAIL}'`)),
    await write("UPDATE staff SET name = 'Boom'"),
  ];
  const stale = await write("UPDATE staff SET name = 'Zia' WHERE id = 1");
  await target.exec(
    "UPDATE staff SET salary = 5 WHERE id = 1; UPDATE staff SET name = 'Zed', salary = 87654321 WHERE id = 1",
  );
  writes.push(await run(stale), await write('DELETE FROM staff WHERE id = 1'));
  const claim = await add('claims', {
    claimed_outcome: WORDS,
    checks: [
      {
        connector: 'hr',
        table: 'staff',
        where: [{ column: 'id', is: '=', value: 1 }],
        rows: [{ email: 'x' }],
      },
    ],
  });
  await as('agent').read(`/claims/${claim.id}?wait=50`);
  const approved = await server.approveShape(shape);
  await server.putRule('hold', { when: "form != ''" });
  const held = await server.propose('rename', { name: 'Zen' });
  writes.push(held);
  await server.putRule('allow');
  const gate = await add('gates', { packet: { title: WORDS } });
  const ids = {
    '/cases': [caseId],
    '/writes': writes.map(({ id }) => id),
    '/gates': [gate.id, ...writes.flatMap(({ gate_id }) => gate_id ?? [])],
    '/claims': [claim.id],
    '/batches': [held.batch_id],
    '/shapes': [approved.id],
    '/control/connectors': ['hr'],
    '/papers': [(await add('papers', { title: WORDS, markdown: WORDS })).id],
    '/questions': [(await add('messages', { kind: 'question', payload: { text: WORDS } })).question_id],
    '/handovers': [(await add('handovers', { ...BODIES.requestHandover, what: WORDS })).id],
  };
  return { ...server, ids, receiver, shapeGate: approved.gate_id };
}

/** Every operation of the contract, on each of the case's records that its route can name. */
async function walk({ as, ids }, persona) {
  const answers = [];
  for (const { id: operation, method, route } of OPERATIONS) {
    const [start, rest] = route.split('/{id}');
    for (const id of rest === undefined ? [''] : (ids[start] ?? ['1'])) {
      const path = `${route.replace('{id}', id)}${{ uploadPaper: '?name=a.txt', openPaper: '?token=t', search: '?q=confidential' }[operation] ?? ''}`;
      const { status, body } = await (method === 'get'
        ? as(persona).get(path)
        : as(persona).post(path, BODIES[operation] ?? {}));
      const isForAgents = OPERATION_ACCESS.get(operation).includes('agent');
      answers.push({
        operation,
        id,
        status,
        body,
        isOfCase: isForAgents && rest !== undefined && start in ids,
      });
    }
  }
  return answers;
}

const holding = (answers, pattern) =>
  answers
    .filter(({ body }) => pattern.test(JSON.stringify(body)))
    .map(({ operation, id }) => `${operation} ${id}`);

async function groupsOf({ listen, caseId }, persona) {
  const { connection } = await listen(persona);
  const groups = [...new Set([...Object.keys(GROUP_ACCESS), `case:${caseId}`])];
  const joins = await Promise.allSettled(groups.map((group) => connection.invoke('Join', group)));
  return groups.filter((_group, index) => joins[index].status === 'fulfilled');
}

it('gives an agent the same lists however many cases it has', async () => {
  const { as, caseId, ids, services } = await caseWithEverything();
  const { id } = await as('agent').run(`/cases/${caseId}/handovers`, {
    ...BODIES.requestHandover,
    paper_ids: ids['/papers'],
  });
  const { row_version, artefact_hash } = await as('engineer').read(`/inbox/${id}`);
  await as('engineer').run(`/inbox/${id}/decide`, {
    decision: 'accept',
    predicted_minutes: 90,
    agent_id: 'dev-agent',
    row_version,
    artefact_hash,
  });
  const listed = async (persona) => {
    const lists = {};
    for (const path of ['/writes', '/gates', '/batches', '/papers'])
      lists[path] = (await as(persona).read(path)).items.map((item) => item.id);
    return lists;
  };
  const own = await listed('agent');
  for (const [path, found] of Object.entries(own)) expect(found).toEqual(expect.arrayContaining(ids[path]));
  const handedOver = await listed('dev-agent');
  expect(handedOver).toEqual({
    '/writes': [],
    '/gates': [],
    '/batches': [],
    '/papers': expect.arrayContaining(ids['/papers']),
  });

  for (const [persona, before] of [
    ['agent', own],
    ['dev-agent', handedOver],
  ]) {
    await transact(services, await principalOf(readerFor(services), `demo-${persona}`), async (change) => {
      for (let count = 0; count < COUNT_UP_TO; count++)
        await openCase(change, { module: 'support', title: 'Another' });
    });
    expect(await listed(persona)).toEqual(before);
  }
});

it('shows an agent that was taken off its case nothing of it, and lets it do nothing there', async () => {
  const server = await caseWithEverything();
  const { as, act, say, listen, caseId, records, setTerms } = server;
  const shown = holding(
    await Promise.all(['/gates', '/papers', '/writes'].map((path) => as('agent').get(path))),
    /Confidential|Correct it/,
  );
  expect(shown).toHaveLength(3);
  const [agent, engineer] = [
    await listen('agent', `case:${caseId}`),
    await listen('engineer', `case:${caseId}`),
  ];
  const waiting = as('agent').get(`/questions/${server.ids['/questions'][0]}?wait=50`);
  const repeat = () =>
    as('agent').post(`/cases/${caseId}/reads`, BODIES.readThroughConnector, { key: 'once' });
  expect(JSON.stringify((await repeat()).body)).toMatch(PLANTED);

  await act(caseId, 'assign', { agent_id: 'dev-agent' });
  const takenOffAt = (await records()).at(-1).seq_no;
  expect((await repeat()).body.code).toBe('not_assigned');
  await expect(say(caseId, 'Still here')).rejects.toThrow('not_assigned');
  const question = await as('engineer').read(`/questions/${server.ids['/questions'][0]}`);
  await as('engineer').run(`/inbox/${question.id}/decide`, {
    decision: 'answer',
    answer: WORDS,
    row_version: question.row_version,
    artefact_hash: question.artefact_hash,
  });
  expect((await waiting).body.code).toBe('not_assigned');
  await expect.poll(() => engineer.events.at(-1)?.kind).toBe('question.answered');
  // The answer to this comes after any event that was sent to it.
  await agent.connection.invoke('Leave', 'control');
  expect(agent.events.filter(({ seq_no }) => seq_no >= takenOffAt)).toEqual([]);

  await setTerms('agent', { connectors: [] });
  const before = await records();
  const answers = await walk(server, 'agent');
  expect(
    answers.filter(({ isOfCase, status }) => isOfCase && status !== 403).map(({ operation }) => operation),
  ).toEqual(['getCase']);
  expect(holding(answers, /Confidential|Correct it|zed\.secret|87654321/i)).toEqual([]);
  expect(await groupsOf(server, 'agent')).toEqual([]);
  expect(await records()).toEqual(before);
});

it.each([
  ['does not reach their connector', (server) => server.setTerms('dev-agent', { connectors: [] })],
  [
    'may not see a column that has been masked since',
    async (server) => {
      await server.setTerms('dev-agent', { connectors: ['hr'] });
      await server.edit({ masked_columns: MASKS });
    },
  ],
])("shows no value of another agent's rows to an agent on the case that %s", async (_why, narrow) => {
  const server = await caseWithEverything();
  const { as, act, caseId, ids, receiver, shapeGate } = server;
  ids['/gates'].push(shapeGate);
  await narrow(server);
  await act(caseId, 'assign', { agent_id: 'dev-agent' });

  const answers = await walk(server, 'dev-agent');
  expect(holding(answers, PLANTED)).toEqual([]);
  expect(holding(answers, /"withheld":true/).map((each) => each.split(' ')[0])).toEqual(
    expect.arrayContaining([
      'getWrite',
      'listWrites',
      'getGate',
      'listGates',
      'getBatch',
      'getClaim',
      'listClaims',
    ]),
  );
  expect(await groupsOf(server, 'dev-agent')).toEqual([`case:${caseId}`]);
  expect(JSON.stringify(await as('engineer').read(`/writes/${ids['/writes'][0]}`))).toMatch(PLANTED);
  await expect.poll(() => receiver.received.length).toBeGreaterThan(0);
  expect(JSON.stringify([receiver.received, await server.records()])).not.toMatch(PLANTED);
});

it('lets an agent work on a case that it opened for another, until an engineer chooses its agent afresh', async () => {
  const { openCase, act, say } = await startMaskedServer(DATABASES[0].open);
  const { id } = await openCase({ agent_id: 'dev-agent' });
  await act(id, 'assign', { owner_id: 'lead', agent_id: 'dev-agent' });
  await say(id, 'Here is what I know.');
  await act(id, 'assign', { agent_id: null });
  await expect(say(id, 'More')).rejects.toThrow('not_assigned');
});
