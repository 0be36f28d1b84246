import { readFileSync } from 'node:fs';
import { expect, expectAccessible, expectLive, test } from './support/fixtures.ts';

const zone = 'Asia/Kathmandu';

test('a figure follows the work, opens its records, and is exported and rebuilt unchanged', async ({
  server,
  visit,
}) => {
  const read = () => server.as('auditor').read(`/metrics?zone=${zone}&module=configuration`);
  const rejected = (await read()).total.counts.gate_rejected ?? 0;
  const page = await visit('admin', '/metrics', { timezoneId: zone });
  await expect(page.getByText(/by day in Asia\/Kath?mandu time/)).toBeVisible();
  await expect(page.getByRole('img', { name: /Chart of gate wait/ })).toBeVisible();
  await expectLive(page);
  await expectAccessible(page);

  await page.getByRole('combobox', { name: 'Module' }).selectOption('Configuration');
  await expect(page.getByRole('link', { name: `Gates rejected: ${rejected}.` })).toBeVisible();
  const { id } = await server.openCase({ module: 'configuration', title: 'Double every excess' });
  const gate = await server.openGate({}, id);
  await server.decide('approver', gate, 'reject', 'Too much');
  const figure = page.getByRole('link', { name: `Gates rejected: ${rejected + 1}.` });
  await figure.press('Enter');
  await page.reload();
  const records = page.getByRole('dialog', { name: 'Gates rejected' });
  await expect(records.getByRole('row')).toHaveCount(1 + rejected + 1);
  await expectAccessible(page);
  await records
    .getByRole('row', { name: /Double every excess/ })
    .getByRole('button', { name: /Ledger record/ })
    .click();
  await expect(page.getByRole('dialog', { name: /Ledger record/ })).toContainText(gate.artefact_hash);
  await page.keyboard.press('Escape');
  await records.getByRole('button', { name: 'Close' }).click();

  await page
    .getByRole('img', { name: /Chart of approval rate/ })
    .locator('.recharts-bar-rectangle path')
    .last()
    .click();
  await expect(records.getByRole('link', { name: 'Double every excess' })).toBeVisible();
  await page.goBack();

  await page.getByRole('radio', { name: 'Tables' }).check();
  const days = page.getByRole('table', { name: 'Approval rate' });
  await expect(days.getByRole('row')).toHaveCount(1 + 30);
  await expectAccessible(page);
  await days.getByRole('link').first().click();
  await expect(page.getByRole('dialog', { name: 'Approval rate' })).toContainText('Double every excess');
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: 'Export CSV' }).click();
  const saved = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'Figures by day' }).click();
  const rows = readFileSync(await (await saved).path(), 'utf8')
    .trim()
    .split('\r\n')
    .map((line) => line.split(','));
  expect(rows.at(-1)[rows[0].indexOf('"Gates rejected"')]).toBe(String(rejected + 1));

  await page.getByRole('button', { name: 'Rebuild' }).click();
  await page.getByRole('button', { name: 'Rebuild from record 1' }).click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(figure).toBeVisible();

  await page.getByRole('radio', { name: 'Custom' }).check();
  await page.getByLabel('First day').fill('2021-03-01');
  await page.getByLabel('Last day').fill('2021-03-07');
  await expect(page.getByText('Nothing was recorded in this period.')).toHaveCount(8);
  await expectAccessible(page);
});

test('a record in Metrics or Audit links to its own card in a long case', async ({ server, visit }) => {
  const { id } = await server.openCase({ title: 'A long story' });
  await Promise.all(Array.from({ length: 80 }, (_, index) => server.say(id, `Step ${index}`)));
  const opening = (page) => page.getByRole('article', { name: /opened/ });

  const page = await visit('auditor', '/metrics');
  await page.getByRole('link', { name: /^Cases opened: / }).click();
  await page.getByRole('dialog').getByRole('link', { name: 'A long story' }).click();
  await expect(opening(page)).toBeInViewport();

  await page.goto(`${server.url}/control/audit?kind=case.opened`);
  await page.getByRole('link', { name: id, exact: true }).click();
  await expect(opening(page)).toBeInViewport();
});
