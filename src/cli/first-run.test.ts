import { expect, it, onTestFinished } from 'vitest';
import { PASSWORD, visitor } from '#server/people/accounts/testing/browser-like.ts';
import { scratchFolder } from '#server/testing/test-server.ts';
import { runCli } from './testing/run-cli.ts';
import { spawnServer } from './testing/serve-process.ts';

const first_admin = { name: 'Ada Quist', email: 'ada@example.test' };

async function serve(...args) {
  const server = await spawnServer(['--port', '0', ...args], { COUNTERSIGN_LOG_LEVEL: 'trace' });
  onTestFinished(() => server.kill());
  return { ...server, link: /\S+welcome#\S+/.exec(server.output())?.[0] };
}

it('prints a link for the first admin until there is one, and resets a password while serving', async () => {
  const data = scratchFolder();
  const [one, two] = [await serve('--data', data), await serve('--data', data)];
  const ada = visitor(two.url);
  expect((await ada.get('/installation')).body.has_admin).toBe(false);
  expect((await ada.accept(two.link)).status).toBe(422);
  expect((await ada.accept(two.link, { first_admin })).status).toBe(200);
  expect((await ada.get('/me')).body).toMatchObject({ ...first_admin, roles: ['admin'], mock: false });
  const rival = { first_admin: { name: 'Late', email: 'late@example.test' } };
  expect((await visitor(one.url).accept(one.link, rival)).status).toBe(410);

  const reset = runCli(['reset-password', 'ADA@example.test', '--data', data]);
  expect(reset.stdout).toMatch(new RegExp(`^${two.url}/welcome#\\S+\n$`));
  expect((await ada.get('/me')).status).toBe(401);
  expect((await ada.accept(reset.stdout.trim())).status).toBe(200);
  expect(runCli(['reset-password', 'eve@example.test', '--data', data])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Nobody has the address'),
  });

  expect(two.output()).toContain('/sign-in/link/accept');
  for (const secret of [PASSWORD, ada.cookie.split('=')[1], reset.stdout.trim().split('#')[1]])
    expect(two.output()).not.toContain(secret);
  expect((await serve('--data', data)).link).toBeUndefined();
});

it('takes its base path and its links from --public-url', async () => {
  const { url, link } = await serve(
    '--data',
    scratchFolder(),
    '--public-url',
    'HTTPS://Ops.Example/console/',
  );
  expect(url).toMatch(/\/console$/);
  expect(link).toMatch(/^https:\/\/ops\.example\/console\/welcome#/);
});

it.each([
  [['serve', '--public-url', 'ops.example'], {}, 'plain address'],
  [['serve', '--allow-origin', '*'], {}, 'plain address'],
  [['serve', '--public-url', 'https://ops.example', '--base-path', '/a'], {}, 'must be the --base-path'],
  [['serve', '--port', '0'], { COUNTERSIGN_SESSION_HOURS: 'soon' }, 'COUNTERSIGN_SESSION_HOURS'],
  [['serve', '--port', '0'], { COUNTERSIGN_OIDC_CLIENT_ID: 'console' }, 'COUNTERSIGN_OIDC_ISSUER'],
  [['reset-password', 'ada@example.test'], {}, 'There is no data'],
])('refuses %j with %j', (args, env, cause) => {
  expect(runCli(args, { env })).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});
