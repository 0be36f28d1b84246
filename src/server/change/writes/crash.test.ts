import { describe, expect, it } from 'vitest';
import { DATABASES } from '#connectors/testing/databases.ts';
import { startService } from '#connectors/testing/service.ts';
import { whereId } from '#core/writes/testing/examples.ts';
import { shortcuts } from '#server/testing/api-client.ts';
import { organisationFolder, startTestServer } from '#server/testing/test-server.ts';
import { countedPolicies } from './testing/counted-policies.ts';
import { lastingShape, writeSteps } from './testing/proposals.ts';
import { serverProcesses } from './testing/server-process.ts';

const forkServer = serverProcesses();

/** Approves a write on a server that dies at `step`, and gives what a restarted one makes of it. */
async function crashAndRestart(step, kind, address, shape) {
  const dataDir = await organisationFolder();
  const env = { COUNTERSIGN_CONNECTOR_TARGET: address, COUNTERSIGN_WRITE_SILENCE_MS: '300' };
  const { as, crashAt, exited } = await forkServer(dataDir, env);
  const settings = { title: 'Target', kind, address_env: 'COUNTERSIGN_CONNECTOR_TARGET' };
  await as('admin').run('/control/connectors/policy-db', { row_version: 1, settings });
  const { propose, decideGate } = await writeSteps({ as, ...shortcuts(as) });
  const { id, gate_id } = await propose(shape);

  await crashAt(step);
  // The reply to the approval may be lost in the crash.
  await decideGate(gate_id).catch(() => undefined);
  expect(await exited).toEqual([null, 'SIGKILL']);

  const server = await startTestServer({ dataDir, env });
  const read = () => server.as('approver').read(`/writes/${id}`);
  await expect.poll(async () => (await read()).state, { timeout: 30_000 }).not.toMatch(/running|approved/);
  const records = (await server.records()).filter(({ target }) => target.id === id);
  return {
    write: await read(),
    ledger: records.map(({ kind, action }) => (kind === 'write.reconciled' ? action.actual : kind)).slice(1),
    inbox: (await server.as('approver').read('/inbox')).items.filter((item) => item.kind === 'write'),
  };
}

const RETRIED = ['write.started', 'none', 'write.started', 'write.committed'];
const FOUND = ['write.started', 'all', 'write.committed'];

// This suite runs once for each kind of store, and each time on a target of the same kind.
const { name, open } = DATABASES[process.env.TEST_STORE === 'postgres' ? 1 : 0];

describe(`a server that is killed while it writes to ${name}`, () => {
  it.each([
    ['A', 'before writeCollapsed', RETRIED],
    ['A', 'after apply', RETRIED],
    ['A', 'after writeCollapsed', FOUND],
    ['B', 'after beginLeasedWrite', RETRIED],
    ['B', 'after applyUnderLease', RETRIED],
    ['B', 'after verifyUnderLease', RETRIED],
    ['B', 'after commitLease', FOUND],
  ])('in form %s, %s, applies it exactly once', async (form, step, expected) => {
    const { exec, rows, settings, environment } = await open();
    await exec(countedPolicies(name, 2));
    const shape = lastingShape(
      [1, 2].map((id) => ({ action: 'update', values: { premium: 'new' }, where: whereId(id) })),
      { form },
    );

    const { write, ledger } = await crashAndRestart(
      step,
      settings.kind,
      settings.file ?? environment.TARGET_URL,
      shape,
    );
    expect([write.state, ledger]).toEqual(['committed', expected]);
    expect(await rows("(SELECT id FROM policies WHERE premium = 'new')")).toHaveLength(2);
    expect(await rows('runs')).toHaveLength(2);
  });
});

describe('a server that is killed during an effect', () => {
  it.each([
    [
      'before executeEffect',
      2,
      'committed',
      ['write.started', 'none', 'write.started', 'effect.executed', 'write.committed'],
    ],
    ['before fetch', 0, 'unknown', ['write.started', 'none']],
    ['after fetch', 1, 'unknown', ['write.started', 'partial']],
    ['after executeEffect', 2, 'committed', ['write.started', 'all', 'effect.executed', 'write.committed']],
  ])(
    '%s sends nothing twice, and asks a person unless all of it landed',
    async (step, sent, state, expected) => {
      const { origin, requests } = await startService();
      const shape = lastingShape(['/1', '/2'].map((path) => ({ method: 'POST', path, landed_path: path })));
      const { write, ledger, inbox } = await crashAndRestart(step, 'http', origin, shape);
      expect([write.state, ledger]).toEqual([state, expected]);
      expect(requests.filter(({ method }) => method === 'POST')).toHaveLength(sent);
      expect(inbox).toHaveLength(state === 'unknown' ? 1 : 0);
    },
  );
});
