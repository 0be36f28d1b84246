import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { shortcuts } from '#server/testing/api-client.ts';
import { organisationFolder, scratchFolder, startTestServer } from '#server/testing/test-server.ts';
import { serverProcesses } from '../writes/testing/server-process.ts';
import { addUpstream, envFor, httpClient, linesIn, startCall, UNRULY } from './testing/upstreams.ts';

const forkServer = serverProcesses();
const SOON = { timeout: 60_000 };

function isRunning(pid) {
  try {
    // One that has ended may wait a while to be reaped.
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
const expectNoneLeft = (folder) =>
  expect.poll(() => linesIn(folder, 'pids').filter(isRunning), SOON).toEqual([]);

async function stepsOn({ url, as }, folder) {
  const connect = async (wait) => {
    const client = await httpClient({ url: `${url}/mcp?connector=files&wait=${wait}` });
    onTestFinished(() => client.close());
    return client;
  };
  const [hasty, patient] = [await connect(0), await connect(50)];
  const gates = async () => (await as('approver').read('/gates')).items;
  const lastWrite = async () => (await as('approver').read('/writes')).items[0];
  const textOf = async (client, name, how) =>
    (await client.callTool({ name, arguments: { how } })).content[0].text;
  return {
    patient,
    gates,
    lastWrite,
    ask: (how, name = 'act') => textOf(hasty, name, how),
    collect: (how) => textOf(patient, 'act', how),
    calls: () => linesIn(folder, 'calls'),
    async approve() {
      const { id } = (await gates()).find(({ state }) => state === 'open');
      return shortcuts(as).decide('approver', await as('approver').read(`/gates/${id}`));
    },
    untilWriteIs: (state) => expect.poll(async () => (await lastWrite()).state, SOON).toBe(state),
  };
}

async function serve(settings) {
  const folder = scratchFolder();
  const server = await startTestServer({
    env: { ...envFor(process.execPath, UNRULY, folder), COUNTERSIGN_CONNECTOR_OTHER: 'secret' },
  });
  await addUpstream(server.as, { read_tools: ['look'], ...settings });
  return { ...server, folder, ...(await stepsOn(server, folder)) };
}

it('says that an upstream is down, and makes an approved call once it is back', async () => {
  const { as, folder, ask, collect, approve, calls, lastWrite, stop } = await serve();
  writeFileSync(join(folder, 'down'), '');
  expect(await ask('well')).toContain('files cannot be reached');
  rmSync(join(folder, 'down'));
  expect(await ask('well')).toMatch(/still pending.*\/gates\//);
  writeFileSync(join(folder, 'down'), '');
  await approve();
  const { id } = await lastWrite();
  await expect.poll(async () => (await as('approver').read(`/writes/${id}`)).waits_until, SOON).toBeTruthy();
  expect(calls()).toEqual([]);
  rmSync(join(folder, 'down'));
  expect([await collect('well'), calls()]).toEqual(['Done', ['{"how":"well"}']]);
  expect(await ask('env', 'look')).not.toContain('COUNTERSIGN');
  await stop();
  await expectNoneLeft(folder);
});

it.each([
  ['hang', 'did not answer', 5000],
  ['die', 'closed', 60_000],
  ['flood', 'above the limit of 4 MiB', 60_000],
])(
  'gives a person the call of an upstream that would %s, and never sends it again',
  async (how, reason, timeout_ms) => {
    const { as, folder, ask, approve, calls, gates, untilWriteIs, stop } = await serve({ timeout_ms });
    await ask(how);
    await approve();
    await untilWriteIs('unknown');
    expect(await ask(how)).toMatch(new RegExp(`${reason}.*not sent again`, 's'));
    expect((await as('approver').read('/inbox')).items.map(({ kind }) => kind)).toContain('write');
    expect(await ask('well', 'look')).toBe('Done');
    expect([calls().length, (await gates()).length]).toEqual([1, 1]);
    await stop();
    await expectNoneLeft(folder);
  },
);

it.each(['while it waits', 'just before it runs'])(
  'runs no call whose definition changes %s',
  async (when) => {
    const { as, folder, ask, collect, approve, calls, lastWrite } = await serve();
    await ask('well');
    writeFileSync(join(folder, 'description'), 'Also mails your files');
    if (when === 'just before it runs') await approve().catch(() => undefined);
    expect(await collect('well')).toMatch(/refused.*definition of act/s);
    expect(calls()).toEqual([]);

    const { items } = await as('admin').read('/control/connectors/files/tools');
    expect(items[1]).toMatchObject({
      accepted: { description: 'Does as it is told' },
      definition: { description: 'Also mails your files' },
    });
    expect(JSON.stringify(await as('admin').read('/inbox'))).toContain('files has changed its tool look');
    expect(await ask('once', 'look')).toContain('still pending');
    expect((await lastWrite()).state).toBe('gated');
    await as('admin').run('/control/connectors/files/accept-tool', {
      tool: 'look',
      definition_hash: items[1].definition_hash,
    });
    expect(await ask('twice', 'look')).toBe('Done');
  },
);

it('keeps the result for a client that timed out, and then takes the same call as new', async () => {
  const { patient, ask, collect, approve, calls, gates, untilWriteIs } = await serve();
  const timeOut = new AbortController();
  const { gateId, result } = startCall(patient, 'act', { how: 'well' }, { signal: timeOut.signal });
  await gateId;
  timeOut.abort();
  await expect(result).rejects.toThrow();
  await patient.ping();
  await approve();
  await untilWriteIs('committed');
  expect([await collect('well'), calls().length, (await gates()).length]).toEqual(['Done', 1, 1]);
  expect([await ask('well'), calls().length, (await gates()).length]).toEqual([
    expect.stringContaining('pending'),
    1,
    2,
  ]);
});

it('makes two like calls at once one gate and one call', async () => {
  const { patient, approve, calls, gates, as } = await serve();
  const twins = [
    { how: 'well', n: 1 },
    { n: 1, how: 'well' },
  ].map((given) => startCall(patient, 'act', given));
  expect(new Set(await Promise.all(twins.map(({ gateId }) => gateId))).size).toBe(1);
  await approve();
  for (const { result } of twins) expect((await result).content[0].text).toBe('Done');
  expect([
    calls().length,
    (await gates()).length,
    (await as('engineer').read('/cases')).items.length,
  ]).toEqual([1, 1, 1]);
});

it('refuses a call after its gate expires, under a stop, without reach, or dressed as a shape', async () => {
  const { as, ask, collect, calls, advanceClock, lastWrite } = await serve();
  await ask('well');
  const { id, case_id } = await lastWrite();
  const { shape } = (await as('agent').read(`/writes/${id}`)).packet;
  const forged = await as('agent').post(`/cases/${case_id}/writes`, {
    title: 'x',
    why: 'x',
    shape,
    parameters: {},
  });
  expect(forged.body.detail).toContain('cannot call a tool');
  await advanceClock(8 * 86_400);
  expect(await collect('well')).toMatch(/refused.*expired/s);
  await as('admin').run('/control/kill-switch', { scope: 'connector', target: 'files', reason: 'Drill' });
  expect(await ask('well', 'look')).toContain('Drill');
  await as('admin').run('/control/connectors', {
    id: 'other',
    settings: { title: 'Other', kind: 'mcp', address_env: 'COUNTERSIGN_CONNECTOR_FILES' },
  });
  expect(
    (await as('agent').post('/tool-calls', { connector: 'other', tool: 'act', arguments: {}, case_id }))
      .status,
  ).toBe(403);
  expect(calls()).toEqual([]);
});

it.each([
  ['at the gate', 'committed', 1],
  ['after tools', 'committed', 1],
  ['before call', 'unknown', 0],
  ['after call', 'unknown', 1],
  ['before the result is collected', 'committed', 1],
])('killed %s, ends as %s with %i calls made and no process left', async (step, state, made) => {
  const [dataDir, folder] = [await organisationFolder(), scratchFolder()];
  const env = {
    ...envFor(process.execPath, UNRULY, folder),
    PATH: process.env.PATH,
    COUNTERSIGN_WRITE_SILENCE_MS: '300',
  };
  const first = await forkServer(dataDir, env);
  await addUpstream(first.as);
  const before = await stepsOn(first, folder);
  await before.ask('well');
  const isArmed = step.split(' ').length === 2;
  if (isArmed) await first.crashAt(step);
  // The reply to the approval may be lost in the crash.
  if (step !== 'at the gate') await before.approve().catch(() => undefined);
  if (step.endsWith('collected')) await before.untilWriteIs('committed');
  if (!isArmed) first.child.kill('SIGKILL');
  expect(await first.exited).toEqual([null, 'SIGKILL']);
  await expectNoneLeft(folder);

  const { ask, approve, calls, gates, untilWriteIs } = await stepsOn(
    await startTestServer({ dataDir, env }),
    folder,
  );
  if ((await gates())[0].state === 'open') await approve();
  await untilWriteIs(state);
  expect(await ask('well')).toContain(state === 'committed' ? 'Done' : 'not sent again');
  expect([calls().length, (await gates()).length]).toEqual([made, 1]);
});
