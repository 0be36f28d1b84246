import { join } from 'node:path';
import { expect, expectAccessible, test } from './support/fixtures.ts';

test('an admin adds a connector, learns why it is unreachable, and mends it', async ({ server, visit }) => {
  const page = await visit('admin', '/control/connectors');
  await page.getByRole('button', { name: 'Add a connector' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Name', { exact: true }).fill('Reporting copy');
  await dialog.getByLabel('Id', { exact: true }).fill('letters');
  await dialog.getByLabel('Read the address from a variable').check();
  await dialog.getByLabel('Environment variable').fill('COUNTERSIGN_CONNECTOR_REPORTING');
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Add and probe' }).click();
  await expect(dialog.getByLabel('Id', { exact: true })).toHaveAccessibleDescription(
    /already the id of a connector/,
  );
  await dialog.getByLabel('Id', { exact: true }).fill(' Reporting ');
  await page.keyboard.press('Enter');

  const card = page.getByRole('region', { name: 'Reporting copy' });
  await expect(card.getByRole('status')).toContainText('Unreachable');
  await expect(card).toContainText("Set COUNTERSIGN_CONNECTOR_REPORTING in the server's environment");
  await expectAccessible(page);

  await card.getByRole('button', { name: 'Edit' }).click();
  await dialog.getByRole('radio', { name: 'SQLite' }).check();
  await dialog.getByLabel('Read the address from a variable').uncheck();
  await dialog.getByLabel('Database file').fill(join(server.dataDir, 'targets', 'policies.db'));
  await dialog.getByLabel('Tables').fill('policies , covers,');
  for (const name of ['Insert', 'Update', 'Delete']) await dialog.getByRole('checkbox', { name }).uncheck();
  await dialog.getByRole('button', { name: 'Save and probe' }).click();
  await expect(card.getByRole('status')).toContainText('Direct');
  await expect(card).toContainText('policies, covers');
  await expect(card.getByRole('row')).toHaveText([/^Operation/, /^Read/, /^Verify/]);

  const auditor = await visit('auditor', '/control/connectors');
  await expect(auditor.getByRole('button', { name: 'Add a connector' })).toBeDisabled();
});

test('the form shows which rule, or which stage, would decide an operation', async ({ visit }) => {
  const page = await visit('approver', '/control/policies');
  const answer = page.getByRole('status', { name: 'What would happen' });
  const ask = () => page.getByRole('button', { name: 'Show what would happen' }).click();
  await page.getByLabel('Who').selectOption('Support agent');
  await page.getByLabel('Tables').fill('policies');
  await page.getByLabel('Rows').fill('30');
  await ask();
  await expect(answer).toContainText('It would wait at a gate, for 2 approvals');
  await expect(page.getByRole('listitem').filter({ hasText: 'Strictest match' })).toContainText(
    'large-writes',
  );
  await expectAccessible(page);

  await page.getByLabel('Operation').selectOption('Delete');
  await expect(answer).toBeEmpty();
  await ask();
  await expect(answer).toContainText('The rule keep-policies of the policy default decides.');

  await page.getByLabel('Operation').selectOption('Read');
  await page.getByLabel('Tables').fill('salaries');
  await ask();
  await expect(answer).toContainText('It would be refusedpolicy-db may not touch the table salaries.');
});
