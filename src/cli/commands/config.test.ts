import { expect, it, onTestFinished } from 'vitest';
import { blockIn } from '#sdk/testing/doc-examples.ts';
import { apiClient } from '#server/testing/api-client.ts';
import { scratchFolder } from '#server/testing/test-server.ts';
import { runCli } from '../testing/run-cli.ts';
import { spawnServer } from '../testing/serve-process.ts';

/** A real, empty installation, and the CLI as its first admin. */
async function install() {
  const server = await spawnServer(['--port', '0', '--data', scratchFolder()]);
  onTestFinished(() => server.kill());
  const first_admin = { name: 'Ada Quist', email: 'ada@example.test' };
  const { headers } = await apiClient(server.url).post('/sign-in/link/accept', {
    token: /welcome#(\S+)/.exec(server.output())[1],
    password: 'nine green lanterns',
    first_admin,
  });
  const session = { headers: { Cookie: headers.getSetCookie()[0].split(';')[0], Origin: server.url } };
  const { id } = (await apiClient(server.url).get('/me', session)).body;
  const { secret } = (
    await apiClient(server.url).post('/control/tokens', { principal_id: id, label: 'Config' }, session)
  ).body;
  const env = { COUNTERSIGN_URL: server.url, COUNTERSIGN_TOKEN: secret };
  return {
    admin: apiClient(server.url, secret),
    exported: () => runCli(['config', 'export'], { env }).stdout,
    apply: (text, ...flags) =>
      runCli(['config', 'apply', 'team.yaml', ...flags], { env, files: { 'team.yaml': text } }),
  };
}

const EXAMPLE = blockIn('config.md', 'yaml');

it('gives the same file after export, apply to an empty installation and export, with no secret and no policy in force', async () => {
  const [one, other] = await Promise.all([install(), install()]);
  const empty = one.exported();
  expect(one.apply(EXAMPLE, '--dry-run')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Add the team payments.'),
  });
  expect(one.exported()).toBe(empty);
  expect(one.apply(EXAMPLE)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Open a draft of the policy refunds.'),
  });
  const settings = {
    title: 'Stock: "main" # 1',
    kind: 'postgres',
    address: 'postgres://app:hunter2@127.0.0.1:9/stock',
  };
  await one.admin.run('/control/connectors', { id: 'stock', settings });
  await one.admin.run('/control/modules/development', { retired: true });
  await one.admin.run('/control/policies/starting', { choice: 'two' });
  const file = one.exported();
  expect(file).not.toMatch(/hunter2|encrypted/);

  expect(other.apply(`\uFEFF\r\n${file.replaceAll('\n', '\r\n')}`)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('It has no address yet.'),
  });
  expect(other.exported()).toBe(file);
  for (const each of [one, other])
    expect(each.apply(file).stdout).toBe('The installation already agrees with the file.\n');
  expect((await other.admin.read('/control/policies')).items).toMatchObject([{ since: null }]);
});

it('refuses a file with the line of its fault, and changes nothing', async () => {
  const { apply, exported } = await install();
  const before = exported();
  for (const [right, wrong, cause] of [
    ['chase_after_hours:', 'chase_after_hour:', 'chase_after_hour'],
    ['team: security', 'team: securty', 'another team'],
    ['owner: noor@example.com', 'owner: nour@example.com', 'not among the people'],
    ['teams: [payments, security]', 'teams: [payments, legal]', 'not a team'],
    ['address_env: COUNTERSIGN_CONNECTOR_BILLING', 'address: postgres://a:b@127.0.0.1:9/c', 'is a secret'],
    ['    kind: agent', '\tkind: agent', 'Tabs'],
  ]) {
    const line = EXAMPLE.slice(0, EXAMPLE.indexOf(right)).split('\n').length;
    expect(apply(EXAMPLE.replace(right, wrong)), wrong).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(`team.yaml: line ${line}: .*${cause}`),
    });
  }
  expect(exported()).toBe(before);
});
