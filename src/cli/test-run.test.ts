import { expect, it, onTestFinished } from 'vitest';
import { apiClient } from '#server/testing/api-client.ts';
import { copyHistory } from '#server/testing/history.ts';
import { scratchFolder } from '#server/testing/test-server.ts';
import { runCli } from './testing/run-cli.ts';
import { spawnServer } from './testing/serve-process.ts';

it('runs tests without the token, and posts how they ended', async () => {
  const dataDir = await copyHistory({ dataDir: scratchFolder() });
  const server = await spawnServer(['--port', '0', '--demo', '--data', dataDir]);
  onTestFinished(() => server.kill());
  const agent = apiClient(server.url, 'demo-agent');
  const { id } = await agent.run('/cases', { module: 'development', case_type: 'defect', title: 'Refunds' });
  const claim = await agent.run(`/cases/${id}/claims`, { claimed_outcome: 'Fixed' });
  const test = (command, token = 'demo-verifier') =>
    runCli(['claim', 'test', id, '--name', 'unit', '--', ...command], {
      env: { COUNTERSIGN_URL: server.url, COUNTERSIGN_TOKEN: token },
    });
  const node = (script) => [process.execPath, '-e', script];
  const verdict = async () => (await agent.read(`/claims/${claim.id}?wait=20`)).state;

  expect([test(node('process.exit(3)')).status, await verdict()]).toEqual([1, 'refuted']);
  const passing = test(node('console.log("token:", process.env.COUNTERSIGN_TOKEN)'));
  expect([passing.status, await verdict()]).toEqual([0, 'verified']);
  expect(passing.stdout).toMatch(/^token: undefined\nThe tests passed/);

  expect(test(node(''), 'demo-agent')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('verifier role'),
  });
  expect(test(node(''), '')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('COUNTERSIGN_TOKEN'),
  });
  expect(test(['./no-such-program'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('nothing was posted'),
  });
});
