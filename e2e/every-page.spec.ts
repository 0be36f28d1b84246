import { readFileSync } from 'node:fs';
import { PASSWORD } from '#server/people/accounts/testing/cookie-caller.ts';
import { expect, expectAccessible, expectNoSidewaysScroll, test } from './support/fixtures.ts';

const [routeList] = /interface FileRoutesByTo {[^}]*/.exec(
  readFileSync('src/console/app/route-tree.gen.ts', 'utf8'),
);
// The pages of signing in, of customers and of an MCP server's tools have tests of their own.
const STAFF_PAGES = routeList
  .match(/(?<=')\/[^']+(?=')/g)
  .filter((path) => !/^\/(client|sign|welcome|control\/tools)/.test(path));

/** Where the id of something to show on each page is found. A new page without an entry fails the test. */
const LISTS = {
  '/cases/$id': '/cases',
  '/gates/$id': '/gates',
  '/gates/batches/$id': '/batches',
  '/gates/shapes/$id': '/shapes',
  '/gates/writes/$id': '/writes',
  '/papers/$id': '/papers',
  '/studio/$id': '/studio/artefacts',
  '/knowledge/$id': '/knowledge/entries',
  '/knowledge/proposals/$id': '/knowledge/proposals',
  '/control/exceptions/$id': '/control/exceptions',
  '/control/people/$id': '/control/roles',
  '/control/register/$id': '/control/register',
};

const NARROWEST = { viewport: { width: 1024, height: 720 } };

async function expectSound(page, url) {
  await page.goto(url);
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
  await expectAccessible(page);
  await expectNoSidewaysScroll(page);
  await expect(page.getByText(/^(This did not load|Not found)$/)).toHaveCount(0);
}

test('every staff page holds in the dark, at its narrowest, with very long names', async ({
  server,
  visit,
}) => {
  test.slow();
  const title = 'Donaudampfschifffahrt'.repeat(9);
  const { id } = await server.openCase({ title });
  await server.openGate({ packet: { title, why: title } }, id);
  await server.as('agent').run(`/cases/${id}/papers`, { title, markdown: `# ${title}` });

  const page = await visit('admin', '/inbox', { ...NARROWEST, colorScheme: 'dark' });
  for (const route of STAFF_PAGES) {
    const shown = route.includes('$id') && (await server.as('admin').read(LISTS[route])).items[0].id;
    await test.step(route, () => expectSound(page, server.url + route.replace('$id', shown)));
  }
});

test.describe('in a new installation', () => {
  test.use({ serve: { demo: false } });

  test('every staff page holds while it is empty', async ({ server, visit }) => {
    test.slow();
    const page = await visit(null, /\/welcome#\S+/.exec(server.output())[0], NARROWEST);
    await page.getByLabel('Your name').fill('Ada Quist');
    await page.getByLabel('E-mail address').fill('ada@example.test');
    await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
    await page.keyboard.press('Enter');
    await expect(page.getByRole('navigation', { name: 'Workspaces' })).toBeVisible();
    for (const route of STAFF_PAGES.filter((path) => !path.includes('$id')))
      await test.step(route, () => expectSound(page, server.url + route));
  });
});
