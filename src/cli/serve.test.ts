import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, it, onTestFinished } from 'vitest';
import { apiClient } from '#server/testing/api-client.ts';
import { copyHistory } from '#server/testing/history.ts';
import { scratchFolder } from '#server/testing/test-server.ts';
import { runCli } from './testing/run-cli.ts';
import { spawnServer } from './testing/serve-process.ts';

async function serve(...args) {
  const server = await spawnServer(['--port', '0', ...args]);
  onTestFinished(() => server.kill());
  return { ...server, as: (persona) => apiClient(server.url, `demo-${persona}`) };
}

it('keeps every acknowledged command through kill -9, in a ledger that verifies', async () => {
  const args = ['--demo', '--data', await copyHistory({ dataDir: scratchFolder() })];
  const doomed = await serve(...args);
  const { id } = await doomed.as('agent').run('/cases', { module: 'support', title: 'Busy' });
  // Large enough to need a worker thread, and so the file of the build that it loads.
  await doomed.as('agent').run(`/cases/${id}/files?name=notes.txt`, 'ann@example.org '.repeat(2000));
  const acknowledged = [];
  async function postUntilKilled(writer) {
    for (let count = 0; count < 200; count++) {
      acknowledged.push(
        await doomed
          .as('agent')
          .run(`/cases/${id}/messages`, { kind: 'progress', payload: { text: `${writer}.${count}` } }),
      );
      if (acknowledged.length === 150) void doomed.kill('SIGKILL');
    }
  }
  const writers = await Promise.allSettled([1, 2, 3, 4, 5, 6].map(postUntilKilled));
  expect(writers.map(({ status }) => status)).toEqual(Array(6).fill('rejected'));

  const { as } = await serve(...args);
  expect((await as('agent').read(`/cases/${id}/cards?limit=500`)).items).toEqual(
    expect.arrayContaining(acknowledged),
  );
  const input = await as('auditor').read('/control/ledger/export');
  expect(runCli(['ledger', 'verify', '-'], { input }).status).toBe(0);
});

it('knows no demo token in a real installation, and never opens its data as the mock', async () => {
  const data = scratchFolder();
  const real = await serve('--data', data);
  expect((await real.as('admin').get('/me')).status).toBe(401);
  expect((await real.as('admin').get('/mock/personas')).status).toBe(404);
  expect(await real.kill('SIGTERM')).toBe(0);
  expect(runCli(['serve', '--demo', '--data', data])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('real data'),
  });
});

it('lets two first starts share a SQLite folder, and makes the mock’s history with its own model', async () => {
  // This server stands for a real model that is down: it answers every request with an error.
  const provider = createServer((_request, response) => response.writeHead(500).end()).listen(0, '127.0.0.1');
  onTestFinished(() => provider.close());
  await once(provider, 'listening');
  const env = {
    COUNTERSIGN_MODEL_URL: `http://127.0.0.1:${provider.address().port}/v1`,
    COUNTERSIGN_MODEL: 'mine',
  };
  const args = ['--port', '0', '--demo', '--data', scratchFolder()];
  const starts = await Promise.allSettled([spawnServer(args, env), spawnServer(args, env)]);
  for (const { value } of starts) onTestFinished(() => value?.kill());
  expect(starts.map(({ reason }) => reason)).toEqual([undefined, undefined]);

  const engineer = apiClient(starts[0].value.url, 'demo-engineer');
  expect((await engineer.read('/studio/setup')).model).toEqual({ name: 'mine', scripted: false });
  expect((await engineer.read('/studio/artefacts?kind=agent_profile')).items).toMatchObject([
    { key: 'support', published_version: 1 },
    { key: 'support-triage', published_version: 1 },
  ]);
});

it.each([
  [['--demo', '--host', '0.0.0.0'], '--expose-demo'],
  [['--port', '80a'], 'whole number'],
  [['--base-path', '/a"b'], 'base path'],
])('refuses %j', (args, cause) => {
  expect(runCli(['serve', ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});
