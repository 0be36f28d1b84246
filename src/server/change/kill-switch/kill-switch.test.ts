import { expect, it } from 'vitest';
import { startTestServer } from '#server/testing/test-server.ts';

const reason = 'Something looks wrong';
const release = (client, { id, row_version }) =>
  client.post(`/control/kill-switch/${id}/release`, { row_version, reason: 'Checked' });

it('refuses exactly the agent commands that each scope covers, until it is released', async () => {
  const { as, openCase, openGate } = await startTestServer();
  const support = await openCase();
  const gate = await openGate({}, support.id);
  const attempts = {
    post: () =>
      as('agent').post(`/cases/${support.id}/messages`, { kind: 'progress', payload: { text: 'On it' } }),
    open: () => as('agent').post('/cases', { module: 'support', title: 'Another' }),
    elsewhere: () => as('agent').post('/cases', { module: 'development', title: 'A defect' }),
    otherAgent: () => as('dev-agent').post('/cases', { module: 'development', title: 'A defect' }),
    person: () => as('engineer').post('/cases', { module: 'support', title: 'By hand' }),
    read: () => as('agent').get(`/gates/${gate.id}`),
  };
  async function refused() {
    const names = [];
    for (const [name, attempt] of Object.entries(attempts)) {
      const { status } = await attempt();
      expect([200, 201, 423]).toContain(status);
      if (status === 423) names.push(name);
    }
    return names;
  }
  for (const [cover, covered] of [
    [{ scope: 'all' }, ['post', 'open', 'elsewhere', 'otherAgent']],
    [{ scope: 'module', target: ' Support ' }, ['post', 'open']],
    [{ scope: 'agent', target: 'agent' }, ['post', 'open', 'elsewhere']],
    [{ scope: 'connector', target: 'letters' }, []],
  ]) {
    const stop = await as('engineer').run('/control/kill-switch', { ...cover, reason });
    expect(await refused(), cover.scope).toEqual(covered);
    expect((await release(as('admin'), stop)).body.state).toBe('released');
  }
  expect(await refused()).toEqual([]);
});

it('finds the module of a command whose route names no case, and lets people reject meanwhile', async () => {
  const { as, openGate, decide, records } = await startTestServer();
  const gate = await openGate();
  await as('approver').run('/control/kill-switch', { scope: 'module', target: 'support', reason });
  const revised = await as('agent').post(`/gates/${gate.id}/revise`, {
    row_version: 1,
    packet: { title: 'Again' },
  });
  expect(revised).toMatchObject({
    status: 423,
    body: { code: 'stopped', detail: expect.stringContaining(reason) },
  });
  expect((await records()).at(-1).kind).toBe('kill_switch.changed');
  expect(JSON.stringify(await records())).not.toContain(reason);
  expect((await decide('approver', gate, 'reject', 'No')).status).toBe(200);
});

it('keeps two stops apart, and checks who engages and releases what', async () => {
  const { as } = await startTestServer();
  const engage = (persona, body = { scope: 'all' }) =>
    as(persona).post('/control/kill-switch', { reason, ...body });
  for (const persona of ['auditor', 'agent', 'customer']) expect((await engage(persona)).status).toBe(403);
  for (const cover of [
    { scope: 'module' },
    { scope: 'agent', target: 'admin' },
    { scope: 'connector', target: 'x' },
    { scope: 'all', target: 'support' },
  ]) {
    expect((await engage('admin', cover)).status).toBe(422);
  }
  const [{ body: first }, { body: second }] = [await engage('engineer'), await engage('approver')];
  expect(first.state).toBe('stopped');
  expect((await release(as('engineer'), first)).body.required_role).toBe('admin');
  await release(as('admin'), first);
  expect((await release(as('admin'), first)).body.code).toBe('already_released');
  expect((await as('auditor').read('/control/kill-switch?engaged=true')).items).toEqual([second]);
  expect((await as('agent').post('/cases', { module: 'support', title: 'Still held' })).status).toBe(423);
});
