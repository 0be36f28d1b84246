import fc from 'fast-check';
import { expect, it } from 'vitest';
import { startTestServer } from '#server/testing/test-server.ts';
import { LEASE_S } from './lease.ts';

const STEPS = [
  'lease',
  'lease',
  'wait',
  'wait',
  'write',
  'talk',
  'pause',
  'hand over',
  'lapse',
  'look',
  'look',
];

it('lists the due cases, whatever has happened since the last look', async () => {
  const { as, act, say, openCase, advanceClock } = await startTestServer();
  const agent = as('agent');
  const cases = [];
  for (let count = 0; count < 3; count++)
    cases.push({ id: (await openCase()).id, revision: 0, hasNews: true });
  const isWorkable = (each) => !each.isPaused && !each.isAway;
  const take = {
    async lease(each) {
      if (!isWorkable(each)) return;
      await agent.run(`/cases/${each.id}/task/lease`, { runner: 'one' });
      Object.assign(each, { hasNews: each.isRunning && each.hasNews, isRunning: true, isLeased: true });
    },
    async wait(each) {
      if (!each.isRunning || each.isAway) return;
      await agent.run(`/cases/${each.id}/task/checkpoint`, {
        runner: 'one',
        revision: each.revision++,
        memory: {},
      });
      Object.assign(each, { isRunning: false, isLeased: false });
    },
    async write(each) {
      await as('engineer').run(`/cases/${each.id}/messages`, {
        kind: 'progress',
        payload: { text: 'Any news?' },
      });
      each.hasNews = true;
    },
    talk: (each) => isWorkable(each) && say(each.id, 'Still looking'),
    async pause(each) {
      await act(each.id, each.isPaused ? 'resume' : 'pause');
      Object.assign(each, { isPaused: !each.isPaused, hasNews: true });
    },
    async 'hand over'(each) {
      await act(each.id, 'assign', { agent_id: each.isAway ? 'agent' : 'dev-agent' });
      Object.assign(each, { isAway: !each.isAway, hasNews: true });
    },
    async lapse() {
      await advanceClock(LEASE_S + 1);
      for (const each of cases) each.isLeased = false;
    },
    async look() {
      const due = cases.filter(
        (each) => isWorkable(each) && !each.isLeased && (each.isRunning || each.hasNews),
      );
      expect((await agent.read('/tasks')).case_ids).toEqual(due.map(({ id }) => id));
    },
  };
  // A task that was not due is leased, and its runner dies. Neither leaves a record.
  for (const step of ['lease', 'wait', 'look', 'lease', 'lapse', 'look']) await take[step](cases[0]);
  for (const [step, at] of fc.sample(fc.tuple(fc.constantFrom(...STEPS), fc.nat(2)), {
    seed: 21,
    numRuns: 300,
    unbiased: true,
  }))
    await take[step](cases[at]);
});

it('goes on to the cases that a full list left out', async () => {
  const { as, openCase } = await startTestServer();
  const agent = as('agent');
  const due = async () => (await agent.read('/tasks')).case_ids;
  expect(await due()).toEqual([]);
  const ids = [];
  while (ids.length < 101) ids.push((await openCase()).id);
  expect(await due()).toEqual(ids.slice(0, 100));
  await agent.run(`/cases/${ids[0]}/task/lease`, { runner: 'one' });
  expect(await due()).toEqual(ids.slice(1));
});
