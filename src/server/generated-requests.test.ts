import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it, onTestFinished, vi } from 'vitest';
import { CAST } from '#mock/organisation.ts';
import { ensurePolicyDatabase } from '#mock/targets/policy-database.ts';
import { startReceiver } from './oversight/webhooks/testing/receiver.ts';
import { OPERATIONS } from './platform/http/contract.ts';
import { fenceIn } from './testing/generated/fence.ts';
import { createMemory } from './testing/generated/memory.ts';
import { requestsFor } from './testing/generated/requests.ts';
import { scratchFolder, startTestServer } from './testing/test-server.ts';

const REQUESTS = Number(process.env.REQUESTS ?? 12);
const PERSONAS = ['engineer', 'approver', 'admin', 'auditor', 'customer', 'agent', 'verifier'];

// The mock's own switches exist to make requests fail.
const operations = OPERATIONS.filter(({ mockOnly }) => !mockOnly);
const reads = operations.filter(({ method }) => method === 'get');
const commands = operations.filter(({ method }) => method !== 'get');

const isControl = ({ route }) => route.startsWith('/control/');

/** Control's commands take away access and stop agents. Sent earlier, they would hide the rest behind refusals. */
const inOrder = [
  ...commands.filter((operation) => !isControl(operation)),
  ...reads,
  ...commands.filter(isControl),
  ...reads.filter(isControl),
];

const mayCall = ({ roles }, persona) => !roles || CAST[persona].roles.some((role) => roles.includes(role));
const callersOf = (operation) => PERSONAS.filter((persona) => mayCall(operation, persona));

async function lookAround(as, memory) {
  for (const operation of reads.toSorted((a, b) => a.route.includes('{') - b.route.includes('{'))) {
    const [start, ...rest] = operation.route.split(/\/{\w+}/);
    const ids = rest.length === 0 ? [''] : memory.idsUnder(start).slice(0, rest[0] === '/cards' ? 50 : 6);
    for (const id of ids) {
      const { status, body } = await as(callersOf(operation)[0]).get(operation.route.replace(/{\w+}/g, id));
      if (status === 200) memory.learn(operation.route, body);
    }
  }
}

it(
  'answers generated requests, valid and mangled, from every role, within openapi.yaml and never with a 500',
  async () => {
    fenceIn();
    const { url, close } = await startReceiver();
    onTestFinished(close);
    const own = { url, file: join(scratchFolder(), 'target.db') };
    ensurePolicyDatabase(own.file);
    const { as, services } = await startTestServer({
      stories: 'all',
      env: { COUNTERSIGN_WEBHOOK_HOSTS: '127.0.0.1' },
    });
    const log = vi.spyOn(process.stderr, 'write');
    const memory = createMemory();
    await lookAround(as, memory);

    const faults = [];
    const served = new Set();
    async function send(operation, persona, { path, body }) {
      const fault = (what) =>
        faults.push(
          `${operation.id} as ${persona}: ${what}\n${path.slice(0, 300)}\n${String(body).slice(0, 1500)}`,
        );
      try {
        const answer = await as(persona)[operation.method](path, body);
        if (answer.status >= 500) fault(answer.status);
        if (answer.status >= 300) return;
        served.add(operation.id);
        memory.learn(operation.route, answer.body);
      } catch (error) {
        fault(`${error.message} ${JSON.stringify(error.actual ?? error.cause?.code)}`);
      }
    }

    for (const [position, operation] of inOrder.entries()) {
      const allowed = callersOf(operation);
      const callers = [
        ...PERSONAS,
        ...Array.from({ length: REQUESTS }, (_, turn) => allowed[turn % allowed.length]),
      ];
      const requests = fc.sample(requestsFor(operation, memory, own), {
        numRuns: callers.length,
        seed: fc.readConfigureGlobal().seed + position,
      });
      for (const [turn, persona] of callers.entries()) await send(operation, persona, requests[turn]);
    }
    await services.jobs.idle();

    if (process.env.REQUESTS)
      console.log(
        'Never served:',
        operations
          .map(({ id }) => id)
          .filter((id) => !served.has(id))
          .join(' '),
      );
    expect(faults).toEqual([]);
    expect(
      log.mock.calls.flat().filter((line) => /"level":[56]0/.test(line)),
      'errors in the log',
    ).toEqual([]);
    expect(served.size, 'operations that got past every check').toBeGreaterThan(operations.length * 0.6);
  },
  240_000 + REQUESTS * 10_000,
);
