import { cpSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import fastifyStatic from '@fastify/static';
import Fastify from 'fastify';
import { runCli } from '#cli/testing/run-cli.ts';
import { spawnServer } from '#cli/testing/serve-process.ts';
import { apiClient, shortcuts } from '#server/testing/api-client.ts';
import { hasPgBouncer, startPgBouncer } from '#testing/pgbouncer.ts';
import { freshDatabaseUrl, hasPostgres } from '#testing/postgres.ts';
import { expect, expectLive, test } from './support/fixtures.ts';

async function approveLive(page, server) {
  await expectLive(page);
  const gate = await server.openGate({ packet: { title: 'Opened elsewhere' } });
  await page.getByRole('link', { name: 'Opened elsewhere' }).click();
  await expect(page.getByRole('heading', { name: 'Opened elsewhere' })).toBeVisible();
  await page.getByRole('button', { name: /^Approve/ }).click();
  expect((await server.as('agent').read(`/gates/${gate.id}?wait=30`)).state).toBe('approved');
}

test('the main job works on plain HTTP under an ordinary host name', async ({
  server,
  playwright,
  launchOptions,
}) => {
  const browser = await playwright.chromium.launch({
    ...launchOptions,
    args: [...launchOptions.args, '--no-proxy-server', '--host-resolver-rules=MAP console.test 127.0.0.1'],
  });
  const page = await browser.newPage();
  await page.goto(`${server.url.replace('127.0.0.1', 'console.test')}/inbox?as=approver`);
  expect(await page.evaluate(() => [isSecureContext, typeof crypto.subtle])).toEqual([false, 'undefined']);
  await approveLive(page, server);
  await browser.close();
});

test('the built app runs as static files under a sub-path, against an API at another address', async ({
  page,
}, { outputDir }) => {
  const host = Fastify({ forceCloseConnections: true }).register(fastifyStatic, {
    root: resolve('dist/app/assets'),
    prefix: '/tools/agents/assets/',
  });
  host.get('/tools/agents/*', (_request, reply) => reply.type('text/html').send(index));
  const origin = await host.listen({ host: '127.0.0.1', port: 0 });
  cpSync(process.env.MOCK_HISTORY, outputDir, { recursive: true });
  const backend = await spawnServer(['--demo', '--port', '0', '--data', outputDir, '--allow-origin', origin]);
  const index = readFileSync('dist/app/index.html', 'utf8')
    .replace('href="/"', 'href="/tools/agents/"')
    .replace('content="api/v1"', `content="${backend.url}/api/v1"`)
    .replace('content="hub"', `content="${backend.url}/hub"`);

  try {
    const as = (persona) => apiClient(backend.url, `demo-${persona}`);
    await page.request.get(`${backend.url}/?as=approver`);
    await page.goto(`${origin}/tools/agents/inbox`);
    await approveLive(page, { as, ...shortcuts(as) });
  } finally {
    await Promise.all([backend.kill(), host.close()]);
  }
});

test('an event from one server reaches a browser on another, through PostgreSQL behind PgBouncer', async ({
  page,
}, { outputDir }) => {
  test.skip(!hasPostgres || !hasPgBouncer, 'PostgreSQL or PgBouncer is not installed');
  const pooler = await startPgBouncer(await freshDatabaseUrl());
  const place = ['--data', outputDir, '--database-url', pooler.url];
  cpSync(process.env.MOCK_HISTORY, outputDir, { recursive: true });
  expect(runCli(['copy-to-postgres', ...place])).toMatchObject({ status: 0 });
  const args = ['--demo', '--port', '0', ...place];
  const [one, other] = await Promise.all([spawnServer(args), spawnServer(args)]);
  try {
    const as = (persona) => apiClient(one.url, `demo-${persona}`);
    await page.goto(`${other.url}/inbox?as=approver`);
    await approveLive(page, { as, ...shortcuts(as) });
  } finally {
    await Promise.all([one.kill(), other.kill()]);
    await pooler.close();
  }
});

test("the icon and the manifest are served under the console's prefix", async ({ server, request }) => {
  const manifest = await (await request.get(`${server.url}/manifest.webmanifest`)).json();
  const icon = await request.get(`${server.url}/${manifest.icons[0].src}`);
  expect(icon.headers()['content-type']).toContain('image/svg+xml');
});
