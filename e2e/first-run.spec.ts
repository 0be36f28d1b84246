import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { openShop } from '#connectors/testing/shop.ts';
import { hasPostgres } from '#testing/postgres.ts';
import { expect, expectAccessible, expectNoSidewaysScroll, test } from './support/fixtures.ts';

test.use({ serve: { demo: false } });
test.skip(!hasPostgres, 'PostgreSQL is not installed');

test('one person goes from an empty installation to an approved write on their own PostgreSQL in five steps', async ({
  server,
  visit,
}) => {
  const shop = await openShop();
  const page = await visit(null, /\/welcome#\S+/.exec(server.output())[0]);
  const button = (name) => page.getByRole('button', { name });
  const expectDone = (count) => expect(page.getByRole('img', { name: 'Done' })).toHaveCount(count);

  await page.getByLabel('Your name').fill('Ada Quist');
  await page.getByLabel('E-mail address').fill('ada@example.test');
  await page.getByLabel('Password', { exact: true }).fill('nine green lanterns');
  await page.keyboard.press('Enter');
  await expectDone(1);

  await page.getByLabel('Connection URL').fill(shop.url.replace('/test_', '/tset_'));
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('does not exist');
  await expectAccessible(page);
  await page.getByLabel('Connection URL').fill(` ${shop.url.replace('@', ':hunter2@')} `);
  await page.keyboard.press('Enter');
  await expectDone(2);
  expect(
    await page.evaluate(() => JSON.stringify([localStorage, sessionStorage, document.body.innerHTML])),
  ).not.toContain('hunter2');

  await page.getByRole('checkbox', { name: 'salaries', exact: true }).check();
  const grants = page.getByRole('group', { name: 'Grants' });
  await shop.sql(await grants.locator('pre').innerText());
  await expect(page.getByRole('radio', { name: /Deletes and more than 100 rows need two/ })).toBeChecked();
  await expectAccessible(page);
  await button('Read the list again').click();
  await expect(grants).toBeHidden();
  await button('Save and go on').click();
  await expectDone(3);

  await page.getByLabel('The agent’s name').fill('Payroll agent');
  await page.keyboard.press('Enter');
  const { url, headers } = JSON.parse(await page.getByRole('group', { name: 'Block' }).innerText()).mcpServers
    .countersign;
  await page.setViewportSize({ width: 360, height: 740 });
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);
  await page.setViewportSize({ width: 1280, height: 800 });
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }));
  await expectDone(4);

  const call = async (name, given) =>
    JSON.parse((await client.callTool({ name, arguments: given })).content[0].text);
  const [{ id: connector }] = (await call('list_connectors', {})).items;
  const { id: case_id } = await call('open_case', { module: 'support', title: 'A salary is wrong' });
  const propose = (sql) =>
    call('propose_write', { case_id, title: 'Correct the salary', why: 'It was mistyped.', connector, sql });
  expect((await propose("UPDATE customers SET name = 'X' WHERE id = 1")).state).toBe('refused');
  const write = await propose('UPDATE salaries SET amount = 4200 WHERE id = 1');
  await page.getByRole('link', { name: 'Review it' }).click();
  await button('Approve and update 1 row in salaries').click();
  expect((await call('wait_for_write', { write_id: write.id })).state).toBe('committed');
  expect(await shop.sql('SELECT amount::int FROM salaries WHERE id = 1')).toEqual([{ amount: 4200 }]);
  await page.goBack();
  await expectDone(5);
  await expect(page.getByRole('link', { name: /^First steps/ })).toBeHidden();

  // The stored address is never shown, and an edit that leaves its field empty keeps it.
  await page.getByRole('link', { name: 'Control' }).click();
  await page.getByRole('link', { name: 'Connectors' }).click();
  await button('Edit').click();
  const dialog = page.getByRole('dialog', { name: `Edit ${connector}` });
  await expect(dialog.getByLabel('Connection URL')).toHaveValue('');
  await expect(dialog.getByLabel('Connection URL')).toHaveAccessibleDescription(
    /Leave this empty to keep it/,
  );
  await expectAccessible(page);
  expect(await page.content()).not.toContain('hunter2');
  await dialog.getByLabel('Name', { exact: true }).fill('Payroll');
  await button('Save and probe').click();
  await expect(page.getByRole('region', { name: 'Payroll' })).toBeVisible();
  expect((await propose('UPDATE salaries SET amount = 4300 WHERE id = 1')).state).toBe('gated');
  await Promise.all([client.close(), shop.close()]);
});
