import { expect, it, onTestFinished, vi } from 'vitest';
import { followLedger } from '#core/proof/follow.ts';
import { GrowingTree } from '#core/proof/merkle.ts';
import { openCheckpoint, readVerifierKey } from '#core/proof/note.ts';
import { SYSTEM } from '#server/platform/context.ts';
import { transact } from '#server/platform/transact.ts';
import { startTestServer } from '#server/testing/test-server.ts';
import { proofSteps } from '../proof/testing/proof-server.ts';
import { startReceiver } from '../webhooks/testing/receiver.ts';
import { growTree } from './tree.ts';

const grow = ({ services }, count) =>
  transact(services, SYSTEM, async (change) => {
    for (let index = 0; index < count; index++)
      await change.record({ kind: 'control.changed', target: { type: 'test', id: 'x' }, action: 'grow' });
  });

async function expectTrueRoot(server) {
  const tree = new GrowingTree();
  for (const { record_hash } of await server.records()) tree.add(record_hash);
  const key = readVerifierKey(await proofSteps(server).key());
  const head = openCheckpoint(await server.as('auditor').read('/control/ledger/note'), key);
  expect([head.size, ...head.root]).toEqual([tree.size, ...tree.root]);
  return head;
}

it('signs the root of the exported records, and proves each tree consistent with the ones before', async () => {
  const server = await startTestServer();
  const read = (path) => server.as('auditor').read(`/control/ledger/${path}`);
  const heads = [];
  for (const count of [0, 1, 14, 83, 600]) {
    await grow(server, count);
    if (count % 2 === 1) await server.services.jobs.settle();
    heads.push(await expectTrueRoot(server));
  }
  const [key, note] = [readVerifierKey(await read('verifier-key')), await read('note')];
  for (const head of heads)
    expect(
      await followLedger(
        head,
        note,
        key,
        async (from, to) => (await read(`consistency?from=${from}&to=${to}`)).proof,
      ),
    ).toEqual({ head: heads.at(-1) });
  for (const sizes of ['from=1&to=99999', 'from=5&to=4'])
    expect((await server.as('auditor').get(`/control/ledger/consistency?${sizes}`)).status).toBe(422);

  await proofSteps(server).inStore(
    `update ledger_tree set hash = '${'0'.repeat(64)}' where width = 32 and last = 64`,
  );
  expect(await read('verify')).toMatchObject({
    ok: false,
    reason: expect.stringMatching(/^Records 33 to 64 are not/),
  });
});

it('says how far a large ledger’s tree has got, and carries on from there after a stop', async () => {
  const { run } = growTree;
  const held = vi.spyOn(growTree, 'run').mockResolvedValue();
  onTestFinished(() => held.mockRestore());
  const server = await startTestServer();
  const { as, services } = server;
  await grow(server, 12_000);
  const before = (await as('auditor').read('/control/ledger/tree')).built;
  let steps = 0;
  await run({
    ...services,
    closing: {
      get aborted() {
        return steps++ > 0;
      },
    },
  });
  expect(await as('auditor').read('/control/ledger/tree')).toMatchObject({
    built: before + 2048,
    ready: false,
  });
  expect((await as('auditor').get('/control/ledger/note')).body).toMatchObject({
    code: 'tree_not_ready',
    detail: expect.stringContaining(`${before + 2048} of 120`),
  });
  expect((await as('agent').post('/cases', { module: 'support', title: 'Work goes on' })).status).toBe(201);
  await run(services);
  await expectTrueRoot(server);
});

it('signs a checkpoint on schedule, only if the ledger has grown, and sends it by webhook', async () => {
  const receiver = await startReceiver();
  onTestFinished(() => receiver.close());
  const server = await startTestServer();
  const { as, advanceClock, services } = server;
  await services.jobs.settle();
  await as('admin').run('/control/webhooks', {
    name: 'Witness',
    url: receiver.url,
    format: 'json',
    events: ['ledger.checkpoint'],
  });
  for (const [seconds, sent] of [
    [3000, 0],
    [700, 1],
    [4000, 1],
  ]) {
    await advanceClock(seconds);
    await services.jobs.settle();
    expect(receiver.received).toHaveLength(sent);
  }
  const { note } = JSON.parse(receiver.received[0].body).data;
  expect(note).toBe(await as('auditor').read('/control/ledger/note'));
});
