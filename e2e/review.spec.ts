import { readFile } from 'node:fs/promises';
import { createShop, priceRise } from '#server/change/writes/testing/shop.ts';
import { expect, expectAccessible, expectNoSidewaysScroll, PHONE, test } from './support/fixtures.ts';

const region = (page, name) => page.getByRole('region', { name });

async function shop(server, products) {
  await server
    .as('admin')
    .run('/control/connectors', { id: 'shop', settings: createShop(test.info().outputPath(), products) });
  const { id } = await server.openCase();
  return (write) => server.as('agent').run(`/cases/${id}/writes`, write);
}

test('one slip among 1,200 rows is on a phone’s first screen, and every row is checked, searched and saved', async ({
  server,
  visit,
}) => {
  const { gate_id } = await (await shop(server, 1200))(priceRise(1200, 777));
  const page = await visit('approver', `/gates/${gate_id}`, {
    ...PHONE,
    before: (opening) =>
      opening
        .context()
        .route(
          /\/rows\?cursor=500&/,
          async (route) =>
            route.fulfill({ body: (await (await route.fetch()).text()).replace('shelf 600', 'shelf 6OO') }),
          { times: 1 },
        ),
  });
  const approve = page.getByRole('button', { name: /^Approve and / });
  await expect(page.getByRole('alert')).toContainText('These are not the rows that were proposed');
  await expect(page.getByRole('button', { name: 'Reject' })).toBeEnabled();
  await expect(approve).toBeDisabled();
  await page.getByRole('button', { name: 'Try again' }).click();

  await expect(region(page, 'What will happen')).toHaveText('Updates 1,200 rows in products.');
  const worst = region(page, 'Look here').getByRole('listitem').first();
  await expect(worst).toContainText('price becomes 11 times larger in 1 row');
  await expect(worst).toContainText('products id 777');
  await expect(worst).toBeInViewport({ ratio: 1 });
  await expect(region(page, 'The change')).toContainText('1,199 rows: price × 1.1');
  await expect(approve).toBeEnabled();
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);

  await worst.getByRole('button', { name: 'Show the row' }).click();
  const grid = page.getByRole('dialog');
  await expect(region(grid, 'The whole row')).toContainText('Oak shelf 777');
  await grid.getByRole('button', { name: 'Show all rows' }).click();
  await expect(grid.getByRole('columnheader')).toHaveText([
    'id',
    'price',
    'name',
    'status',
    'stock',
    'options',
  ]);
  await grid.getByRole('table').evaluate((table) => table.scrollTo(0, table.scrollHeight));
  await expect(grid.getByRole('row').last()).toContainText('Oak shelf 1200');
  await grid.getByRole('searchbox').fill('shelf 119');
  await grid.getByRole('button', { name: 'id', exact: true }).click();
  await grid.getByRole('button', { name: 'id', exact: true }).click();
  await expect(grid.getByRole('row').nth(1)).toContainText('Oak shelf 1199');
  await grid.getByRole('searchbox').fill('"size":1199}');
  await expect(grid.getByRole('status')).toHaveText('1 of 1,200 rows');
  await expectAccessible(page);
  const [saved] = await Promise.all([
    page.waitForEvent('download'),
    grid.getByRole('button', { name: 'Save as CSV' }).click(),
  ]);
  expect(await readFile(await saved.path(), 'utf8')).toContain('"1199","93.63","102.99","Oak shelf 1199"');
});

test('a revision is compared by key and field, and a waiting write on the same row is named', async ({
  server,
  visit,
}) => {
  const propose = await shop(server, 20);
  const wrap = (ids, more) =>
    propose({
      title: 'Offer gift wrapping',
      why: 'It is December.',
      connector: 'shop',
      sql: `update products set options = json_set(options, '$.gift', json('true')) where id in (${ids})`,
      ...more,
    });
  const rival = await propose(priceRise(2, 0));
  const first = await wrap('5, 6, 7');
  const { gate_id } = await wrap('2, 5, 6, 7', { supersedes: first.id });

  const page = await visit('approver', `/gates/${gate_id}`);
  await expect(region(page, /^Changes since/)).toContainText('1 row added and 3 rows as before');
  await expect(page.getByRole('table', { name: 'Rows added' }).getByRole('rowheader')).toHaveText(['id 2']);
  await expect(region(page, 'Look here').getByRole('listitem')).toHaveText([
    new RegExp(`^${rival.id}, .* also changes 1 of these rows`),
  ]);
  await expect(region(page, 'The change').getByRole('insertion')).toHaveText([
    'true',
    'true',
    'true',
    'true',
  ]);
  await expectAccessible(page);
});
