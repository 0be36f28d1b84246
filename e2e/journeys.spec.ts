import { readFileSync } from 'node:fs';
import { expect, expectAccessible, expectLive, test } from './support/fixtures.ts';

const fixture = (name) => JSON.parse(readFileSync(`contracts/fixtures/${name}.valid.json`, 'utf8'));

test('a case is handed over to Development and comes back', async ({ server, visit }) => {
  const { id } = await server.openCase({ title: 'Renewals stop at midnight' });
  await server.as('agent').run(`/cases/${id}/papers`, { title: 'Job log', markdown: 'invalid date' });

  const support = await visit('engineer', `/cases/${id}`);
  await expectLive(support);
  await support.getByRole('button', { name: 'Actions' }).click();
  await support.getByRole('menuitem', { name: 'Hand over' }).click();
  await support.getByRole('textbox', { name: 'What is needed' }).fill('Fix the midnight cut-off');
  await support.getByRole('textbox', { name: 'Why' }).fill('No setting governs it.');
  await support
    .getByRole('textbox', { name: 'Done means' })
    .fill('Renewals run past midnight\n\n Nothing renews twice\n');
  await support.getByRole('checkbox', { name: 'Job log' }).check();
  await support.getByRole('checkbox', { name: /Reading the systems/ }).check();
  await expectAccessible(support);
  await support.getByRole('button', { name: 'Ask Development' }).click();
  const subCases = support.getByRole('region', { name: 'Sub-cases' });
  await expect(subCases).toContainText('Waits for an answer');

  const development = await visit('lead', `/cases/${id}`);
  await development.getByRole('link', { name: 'the Inbox' }).click();
  await expect(development.getByRole('link', { name: 'Job log, version 1' })).toBeVisible();
  await expect(development.getByText(/Reading .*policy-db.* No writing\./)).toBeVisible();
  await expect(development.getByText('Hash checked in this browser')).toBeVisible();
  await expectAccessible(development);
  await development.getByRole('combobox', { name: 'Estimate' }).selectOption('About 2 h');
  await development.getByRole('button', { name: 'Accept and open a Development case' }).click();
  await expect(subCases).toContainText('Under way');
  await expect(support.getByRole('article', { name: /accepted handover/ })).toContainText('about 2 h');

  await development.goto(new URL(await subCases.getByRole('link').getAttribute('href'), server.url).href);
  await development.getByRole('button', { name: 'Report back' }).click();
  await development.getByRole('checkbox', { name: 'Renewals run past midnight' }).check();
  await expect(development.getByRole('button', { name: 'Report as partly done' })).toBeVisible();
  await development.getByRole('checkbox', { name: 'Nothing renews twice' }).check();
  await development.getByRole('textbox', { name: 'What was done' }).fill('The job now uses local time.');
  await development.getByRole('textbox', { name: 'How to undo it' }).fill('Deploy the last release.');
  await expectAccessible(development);
  await development.getByRole('button', { name: 'Report as done' }).click();

  const report = support.getByRole('article', { name: /reported back/ });
  await expect(report).toContainText('The job now uses local time.');
  await expect(report.getByRole('img', { name: 'Done' })).toHaveCount(2);
  await expectAccessible(support);
  expect((await server.as('engineer').read(`/cases/${id}`)).state).toBe('open');
});

test('the tracker says what blocks a stage, and opens up live', async ({ server, visit }) => {
  const { id } = await server.openCase({ module: 'configuration', title: 'Raise the theft excess' });
  const store = (contract, edits) =>
    server.as('agent').run(`/cases/${id}/papers`, { contract, document: { ...fixture(contract), ...edits } });
  const page = await visit('engineer', `/cases/${id}`);
  await expectLive(page);
  const stages = page.getByRole('region', { name: 'Stages' });
  await expect(stages).toContainText('Specification has not been stored');
  await expect(stages.getByRole('button', { name: 'Move to Plan' })).toBeDisabled();

  await store('configuration-input');
  await expect(stages).toContainText('Specify has all it needs');
  await stages.getByRole('button', { name: 'Move to Plan' }).press('Enter');
  await page.getByRole('dialog').getByRole('button', { name: 'Move to Plan' }).press('Enter');
  await expect(stages).toContainText('Change review has not been asked for');

  await store('execution-obligations', { case_id: id, effects: [], restorations: [] });
  await expect(page.getByRole('region', { name: 'Obligations' })).toContainText('1 of 4 settled');
  const gate = await server.openGate({ key: 'change_review' }, id);
  await expect(stages.getByRole('link', { name: 'Change review waits for a decision' })).toBeVisible();
  await expectAccessible(page);
  await server.decide('approver', gate);
  await expect(stages.getByRole('button', { name: 'Move to Apply' })).toBeEnabled();

  await page.goto(`${server.url}/cases?q=theft`);
  await expect(page.getByRole('row', { name: /Raise the theft excess/ })).toContainText('Plan');
});
