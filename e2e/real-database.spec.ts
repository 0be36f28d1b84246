import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { BIN } from '#cli/testing/run-cli.ts';
import { openShop, SHOP_TABLES } from '#connectors/testing/shop.ts';
import { hasPostgres } from '#testing/postgres.ts';
import { expect, expectAccessible, test as base } from './support/fixtures.ts';

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async shop({}, use) {
    const shop = await openShop();
    await use(shop);
    await shop.close();
  },
  serve: ({ shop }, use) => use({ env: { COUNTERSIGN_CONNECTOR_SHOP: shop.url } }),
});
const button = (page, name) => page.getByRole('button', { name, exact: typeof name === 'string' });

test.skip(!hasPostgres, 'PostgreSQL is not installed');

test("an MCP agent's SQL on a real shop is seen whole, approved, verified, made a shape and reverted", async ({
  server,
  visit,
  shop,
}) => {
  const original = await shop.dump('updated_at');
  const admin = await visit('admin', '/control/connectors');
  await button(admin, 'Add a connector').click();
  await admin.getByLabel('Name', { exact: true }).fill('Shop');
  await admin.getByLabel('Id', { exact: true }).fill('shop');
  await admin.getByLabel('Read the address from a variable').check();
  await admin.getByLabel('Environment variable').fill('COUNTERSIGN_CONNECTOR_SHOP');
  await button(admin, 'Choose from the database').click();
  await admin.getByRole('checkbox', { name: 'customers', exact: true }).check();
  await expect(admin.getByText('A delete here reaches addresses, orders and reviews')).toBeVisible();
  await button(admin, /columns of customers/).click();
  await admin.getByRole('checkbox', { name: 'customers.last_seen_at: Changes by itself' }).check();
  await expectAccessible(admin);
  for (const name of [...SHOP_TABLES, 'salaries'])
    await admin.getByRole('checkbox', { name, exact: true }).check();
  await button(admin, 'Add and probe').click();
  await expect(admin.getByRole('region', { name: 'Shop' })).toContainText(
    'The role lacks INSERT, UPDATE and DELETE on salaries.',
  );

  const client = new Client({ name: 'test', version: '1' });
  const args = [BIN, 'mcp', '--url', server.url];
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, env: { COUNTERSIGN_TOKEN: 'demo-agent' } }),
  );
  const call = async (name, given) =>
    JSON.parse((await client.callTool({ name, arguments: given })).content[0].text);
  const { id: case_id } = await call('open_case', { module: 'support', title: 'Ada asks to be forgotten' });
  const { items } = await call('get_schema', { connector_id: 'shop' });
  expect(items.find(({ name }) => name === 'customers')).toMatchObject({
    comment: 'People who have an account',
    triggers: ['audit', 'touch'],
  });
  const { value } = await call('read_rows', {
    case_id,
    connector: 'shop',
    sql: "SELECT id FROM customers WHERE name ILIKE 'ada%'",
  });
  const sql = `DELETE FROM customers WHERE id = ${value[0].id}`;
  const write = await call('propose_write', {
    case_id,
    title: "Delete Ada's account",
    why: 'She asked.',
    connector: 'shop',
    sql,
  });

  const approver = await visit('approver', `/gates/${write.gate_id}`);
  await expect(approver.getByRole('region', { name: 'What will happen' })).toContainText(
    'Deletes 1 row from customers',
  );
  const change = approver.getByRole('region', { name: 'The change' });
  for (const text of ['order_lines', 'stock', 'audit_log', 'set when it runs'])
    await expect(change).toContainText(text);
  await expectAccessible(approver);
  // The shop goes on working meanwhile.
  await shop.sql('UPDATE customers SET last_seen_at = now() WHERE id = 2');
  await button(approver, /^Approve and /).click();
  expect((await call('wait_for_write', { write_id: write.id })).state).toBe('committed');
  expect(await shop.sql('SELECT count(*)::int FROM orders')).toEqual([{ count: 1 }]);
  const claim = await call('submit_claim', { case_id, claimed_outcome: 'The account is gone.' });
  expect((await call('wait_for_verdict', { claim_id: claim.id })).state).toBe('verified');
  await client.close();

  const engineer = await visit('engineer', `/gates/writes/${write.id}`);
  await button(engineer, 'Make a shape').click();
  await engineer.getByRole('checkbox', { name: '1', exact: true }).check();
  await expect(engineer.getByRole('dialog')).toContainText('DELETE FROM customers WHERE id = :id');
  await engineer.getByLabel('What it does').fill('Delete one account');
  await engineer.getByLabel('Name for agents').fill('Delete account');
  await engineer.getByLabel('Reason').fill('It comes up weekly.');
  await expectAccessible(engineer);
  await button(engineer, 'Send the shape to a gate').click();
  await expect(engineer.getByRole('heading', { name: /Delete one account/ })).toBeVisible();

  await engineer.goBack();
  await button(engineer, 'Revert').click();
  await expect(engineer.getByRole('dialog')).toContainText('audit_log, 2 rows: The added rows stay.');
  await engineer.getByLabel('Reason').fill('It was another Ada.');
  await button(engineer, 'Send the revert to a gate').click();
  await expect(engineer.getByRole('article').getByRole('heading', { name: /^Revert WR-/ })).toBeVisible();
  await approver.goto(engineer.url());
  await button(approver, /^Approve and /).click();
  await expect(approver.getByRole('status').filter({ hasText: 'Committed' })).toBeVisible();
  await shop.sql('UPDATE customers SET last_seen_at = NULL');
  expect({ ...(await shop.dump('updated_at')), audit_log: [] }).toEqual(original);
});
