import { expect, it } from 'vitest';
import { requestSteps } from './outcome/requests/testing/requests.ts';
import { OPERATIONS } from './platform/http/contract.ts';
import { CALLERS, GROUP_ACCESS, OPERATION_ACCESS } from './testing/expected-access.ts';
import { startTestServer } from './testing/test-server.ts';

function call(caller, { method, route }, id, body = {}) {
  const path = route.replace('{id}', id);
  return method === 'get' ? caller.get(path) : caller.post(path, body);
}

const isTurnedAway = ({ status, body }) => status === 403 && body.code === 'forbidden';

it('has an expectation for every operation of openapi.yaml, and for no other', () => {
  expect([...OPERATION_ACCESS.keys()].sort()).toEqual(OPERATIONS.map(({ id }) => id).sort());
});

it('lets exactly the expected roles into each operation, and names no staff to a customer', async () => {
  const { as, withToken } = await startTestServer();
  for (const operation of OPERATIONS) {
    const expected = OPERATION_ACCESS.get(operation.id);
    const stranger = await call(withToken(undefined), operation, '1');
    expect(stranger.status === 401, operation.id).toBe(expected !== 'anyone');
    if (expected === 'anyone') continue;

    const answers = await Promise.all(
      CALLERS.map(async (caller) => [caller, await call(as(caller), operation, '1')]),
    );
    const admitted = answers.filter(([, answer]) => !isTurnedAway(answer));
    expect(
      admitted.map(([caller]) => caller),
      operation.id,
    ).toEqual(CALLERS.filter((caller) => expected.includes(caller)));
    for (const [caller, { status, body }] of answers) {
      expect(status, `${operation.id} as ${caller}`).toBeLessThan(500);
      if (caller.startsWith('customer') && status === 403) expect(body.holders, operation.id).toEqual([]);
    }
  }
});

it('shows a second customer nothing of the first, whatever they call', async () => {
  const server = await startTestServer();
  const request = await requestSteps(server, { title: 'Confidential to Alder' });
  const { body: asked } = await request.ask();
  const decision = { decision: 'accept', row_version: asked.row_version, artefact_hash: asked.artefact_hash };
  const bodies = { writeOnRequest: { text: 'Hello' }, decideAcceptance: decision };
  const before = await server.records();

  for (const operation of OPERATIONS.filter(({ id }) => OPERATION_ACCESS.get(id).includes('customer2'))) {
    const { status, body } = await call(server.as('customer2'), operation, request.id, bodies[operation.id]);
    expect(JSON.stringify(body), operation.id).not.toMatch(/Confidential|Alder|Joan/);
    if (operation.route.includes('{id}'))
      expect([status, body.detail], operation.id).toEqual([404, `There is no request ${request.id}.`]);
  }
  expect(await server.records()).toEqual(before);
});

it('lets exactly the expected roles into each hub group', async () => {
  const { listen, openCase } = await startTestServer();
  await openCase();
  const joined = Object.fromEntries(Object.keys(GROUP_ACCESS).map((group) => [group, []]));
  for (const caller of CALLERS) {
    const { connection } = await listen(caller);
    for (const [group, members] of Object.entries(joined)) {
      await connection.invoke('Join', group).then(
        () => members.push(caller),
        (error) => expect(error.message).toContain('You may not join'),
      );
    }
  }
  expect(joined).toEqual(GROUP_ACCESS);
});

it('sends a customer the events of their own requests only', async () => {
  const server = await startTestServer();
  const { events } = await server.listen('customer2', 'client:kestrel');
  await (await requestSteps(server)).ask();
  const own = await requestSteps(server, {}, 'customer2');
  await server.as('engineer').run(`/cases/${own.caseId}/gates`, { packet: { title: 'Correct the premium' } });
  await own.ask();
  await expect
    .poll(() => events.map(({ seq_no, ...event }) => event))
    .toEqual([
      { kind: 'request.updated', request_id: own.id },
      { kind: 'acceptance.requested', request_id: own.id },
    ]);
});
