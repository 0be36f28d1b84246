import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, it } from 'vitest';
import { startTestServer } from '#server/testing/test-server.ts';

const appDir = resolve('dist/app');

async function open({ url }, path, persona) {
  const headers = persona ? { Cookie: `countersign_session=demo-${persona}` } : {};
  const response = await fetch(url + path, { headers });
  const page = await response.text();
  const carried = JSON.parse(/id="carried-reads">(.*?)<\/script>/s.exec(page)?.[1] ?? '{}');
  const scripts = [...page.matchAll(/rel="modulepreload" crossorigin href="(.*?)"/g)].map(([, file]) => file);
  return { response, page, carried, scripts };
}

it("a case's page carries what the API would answer, as text, and is never stored", async () => {
  const server = await startTestServer({ appDir });
  const { id } = await server.openCase({ title: '</script><!-- <script>alert(1)</script> $& $`' });
  const { response, page, carried } = await open(server, `/cases/${id}`, 'engineer');

  expect(Object.keys(carried).sort()).toEqual([`/cases/${id}`, `/cases/${id}/cards`, '/me']);
  for (const [path, answer] of Object.entries(carried))
    expect(answer).toEqual(await server.as('engineer').read(path));
  expect(page).not.toContain('<script>alert');
  expect(response.headers.get('cache-control')).toBe('no-store');
});

it('a page carries nothing that its visitor may not read', async () => {
  const server = await startTestServer({ appDir });
  const { id } = await server.openCase();
  for (const path of [`/cases/${id}`, '/inbox']) {
    expect((await open(server, path)).carried).toEqual({});
    expect((await open(server, path, 'nobody-at-all')).carried).toEqual({});
    expect(Object.keys((await open(server, path, 'customer')).carried)).toEqual(['/me']);
  }
});

it("a page names its own scripts and its layout's, and no other page's", async () => {
  const server = await startTestServer({ appDir });
  const [unknown, theCase, client] = await Promise.all(
    ['/no/such/page', '/cases/CS-1', '/client/new'].map(async (path) => (await open(server, path)).scripts),
  );
  const named = (scripts, name) => scripts.some((file) => file.startsWith(`./assets/${name}-`));

  expect([theCase, client, unknown].map((scripts) => named(scripts, '_id'))).toEqual([true, false, false]);
  expect([named(client, 'route'), named(client, 'new')]).toEqual([true, true]);
  expect([...theCase, ...client].filter((file) => !existsSync(resolve(appDir, file)))).toEqual([]);
});
