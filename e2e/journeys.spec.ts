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

  const sub = development.url().split('/').at(-1);
  await server.act(sub, 'assign', { agent_id: 'dev-agent' });
  await server.as('dev-agent').run(`/cases/${sub}/claims`, { claimed_outcome: 'Renewals run.' });
  const failed = { check_type: 'test_run', target: 'suite', expected: true, observed_value: false };
  await server.as('verifier').run(`/cases/${sub}/evidence`, failed);
  await expect(subCases).toContainText('Reported done, but refuted');
  await expect(report.getByRole('img', { name: 'Done' })).toHaveCount(0);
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

test('an engineer takes a Support case through every stage by hand', async ({ server, visit }) => {
  const { id } = await server.as('engineer').run('/cases', {
    module: 'support',
    title: 'Statement shows one commission twice',
    description: 'The November statement has 61.20 on two lines.',
  });
  const page = await visit('engineer', `/cases/${id}`);
  const dialog = page.getByRole('dialog');
  async function through(opener, fields, submit) {
    await page.getByRole('button', { name: opener }).click();
    for (const [name, text] of Object.entries(fields)) await dialog.getByRole('textbox', { name }).fill(text);
    await dialog.getByRole('button', { name: submit }).click();
    await expect(dialog).toHaveCount(0);
  }
  const move = (stage) => through(`Move to ${stage}`, {}, `Move to ${stage}`);
  async function review(decision) {
    await through('Ask for Solution review', { 'What they are approving': 'One refund.' }, 'Open the gate');
    const [gate] = (await server.as('approver').read(`/gates?case_id=${id}&state=open`)).items;
    await server.decide('approver', gate, decision, 'Say which line.');
    return gate;
  }

  await page.getByRole('button', { name: 'Actions' }).click();
  await page.getByRole('menuitem', { name: 'Assign' }).click();
  await dialog.getByLabel('Type').selectOption('Question');
  await dialog.getByRole('button', { name: 'Assign case' }).click();
  await expect(page.getByRole('article', { name: /set the type to Question/ })).toBeVisible();

  await through(
    'Add Arrival',
    { 'What was reported': 'joan@alder.example sees 61.20 twice.' },
    'Store Arrival',
  );
  await move('Diagnose');
  const solution = {
    'The solution, in one line': 'Reverse the second line',
    'What goes wrong': 'A retried import posted it twice.',
    'Exactly what changes': 'One line is reversed.',
    'How to undo it': 'Post it again.',
    'How to try it again': 'Open the statement',
    'What the customer should then see': 'One line of 61.20.',
  };
  await through('Add Solution packet', solution, 'Store Solution packet');
  await review('request_changes');

  await page.goto(`${server.url}/inbox`);
  await page.getByRole('link', { name: /Changes requested: Solution review/ }).click();
  await expect(page.getByRole('article')).toContainText('Say which line.');
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Open the gate' }).click();
  await expect(page.getByRole('link', { name: 'Solution packet' })).toBeVisible();

  await page.goto(`${server.url}/cases/${id}`);
  await page.getByRole('button', { name: 'Revise Solution packet' }).click();
  await expect(dialog.getByLabel('How to undo it')).toHaveValue('Post it again.');
  await expectAccessible(page);
  await dialog.getByLabel('Exactly what changes').fill('Line 14 is reversed.');
  await dialog.getByRole('button', { name: 'Store Solution packet' }).click();
  await review('approve');
  for (const stage of ['Fix', 'Verify', 'Wrap up']) await move(stage);
  const lesson = {
    'The cause': 'A retry.',
    'How to fix it': 'Reverse the copy.',
    'The system': 'Broker ledger',
  };
  await through('Add Experience entry', lesson, 'Store Experience entry');
  await expect(page.getByRole('region', { name: 'Stages' })).toContainText('Wrap up has all it needs');

  const inbox = async () =>
    (await server.as('engineer').read('/inbox')).items.filter((item) => item.case?.id === id);
  const [notice, ...others] = await inbox();
  expect([notice.title, others]).toEqual([expect.stringMatching(/^Approved: /), []]);
  await page.goto(`${server.url}/inbox?item=${notice.id}`);
  await page.getByRole('button', { name: 'Dismiss' }).click();
  await expect.poll(inbox).toEqual([]);
});
