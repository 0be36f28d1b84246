import { expect, it } from 'vitest';
import { startTestServer } from '#server/testing/test-server.ts';

const openGates = async ({ as }) => (await as('approver').read('/gates?state=open')).items;

it('makes weeks of history in time order, all of it past and within the contracts', async () => {
  // Not `stories: 'all'`, which would copy a history that was made on SQLite.
  const { as, records } = await startTestServer({ plays: () => true });
  const times = (await records()).map(({ at }) => at);
  expect(times).toEqual(times.toSorted());
  expect(Date.parse(times.at(-1))).toBeLessThanOrEqual(Date.now() + 1000);
  expect(Date.now() - Date.parse(times[0])).toBeGreaterThan(21 * 86_400_000);

  const closed = (await as('auditor').read('/cases?state=closed&limit=500')).items;
  expect(closed.filter(({ stage }) => stage.position === 1).map(({ title }) => title)).toEqual([]);
});

it('has agents that react to decisions, across a restart, and repeat nothing', async () => {
  const stories = ['renewal-letters'];
  const first = await startTestServer({ stories });
  const [sentBack] = await openGates(first);
  await first.decide('approver', sentBack, 'request_changes', 'Use first class post');
  await expect.poll(() => openGates(first), { timeout: 20_000 }).toMatchObject([{ supersedes: sentBack.id }]);
  await first.stop();

  const second = await startTestServer({ stories, dataDir: first.dataDir });
  const [revised] = await openGates(second);
  await second.decide('approver', revised);
  const kinds = async () =>
    (await second.as('engineer').read(`/cases/${revised.case_id}/cards`)).items.map(({ kind }) => kind);
  await expect.poll(kinds, { timeout: 20_000 }).toContain('result');
  expect((await kinds()).filter((kind) => kind === 'gate' || kind === 'finding')).toEqual([
    'finding',
    'gate',
    'gate',
    'gate',
  ]);
});

it('plays a story that is new to its data, although the time for it has passed', async () => {
  const first = await startTestServer();
  await first.as('engineer').run('/cases', { module: 'support', title: 'Opened today' });
  await first.stop();

  const second = await startTestServer({ stories: ['controls-0', 'controls-2'], dataDir: first.dataDir });
  expect((await second.as('admin').read('/control/exceptions')).items).toHaveLength(1);
});

it('signs in by ?as=, and redirects only within its own host', async () => {
  const { url } = await startTestServer();
  const response = await fetch(`${url}//elsewhere.example/x?as=Approver&tab=1`, { redirect: 'manual' });
  expect(response.headers.get('Location')).toBe('/elsewhere.example/x?tab=1');
  expect(response.headers.get('Set-Cookie')).toMatch(/demo-approver.*HttpOnly/);
});

it('fails one command, or drops the hub, when switched to', async () => {
  const { as, listen } = await startTestServer();
  const { connection } = await listen('engineer', 'control');
  const dropped = new Promise((resolve) => connection.onclose(resolve));
  await as('engineer').run('/mock/switches', { fail_next: 'request', hub_down: true });
  await dropped;
  await expect(listen('engineer')).rejects.toThrow('503');

  const open = () => as('engineer').post('/cases', { module: 'support', title: 'x' });
  expect([(await open()).body.code, (await open()).status]).toEqual(['mock_fault', 201]);
});
