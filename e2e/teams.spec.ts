import { readFileSync } from 'node:fs';
import { startMailbox } from '#server/people/mail/testing/mailbox.ts';
import {
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  PHONE,
  saveFrom,
  test,
} from './support/fixtures.ts';

const button = (page, name) => page.getByRole('button', { name, exact: typeof name === 'string' });

async function chooseInMenu(page, name) {
  await button(page, /: account$/).click();
  await page.getByRole('menuitem', { name }).click();
}

async function proposeFix({ as, openCase }, title = 'Correct the premium') {
  const wanted = {
    title,
    why: 'It is wrong.',
    connector: 'policy-db',
    sql: "UPDATE policies SET premium = '412.50' WHERE id = 1040",
  };
  return as('agent').run(`/cases/${(await openCase()).id}/writes`, wanted);
}

test('a team takes a gate, a stand-in asks the agent and approves, and the row says who changed it', async ({
  server,
  visit,
}) => {
  const admin = await visit('admin', '/control/teams');
  await button(admin, 'Add a team').click();
  await admin.getByLabel('Name', { exact: true }).fill('Payments');
  await admin.getByRole('checkbox', { name: 'Tomas Lindqvist' }).check();
  await admin.getByRole('checkbox', { name: /^Policy database/ }).check();
  await admin.getByLabel('Remind after (hours)').fill('4');
  await expectAccessible(admin);
  await button(admin, 'Add the team').click();
  const card = admin.getByRole('region', { name: 'Payments' });
  await expect(card).toContainText('reminded after 4 hours');

  const write = await proposeFix(server);
  const amara = await visit('approver2', `/gates/${write.gate_id}`, PHONE);
  await expect(amara.getByText('This waits for Payments. Ask Tomas Lindqvist.').first()).toBeVisible();

  const tomas = await visit('approver', '/inbox');
  await chooseInMenu(tomas, 'Stand-in');
  await tomas.getByRole('combobox', { name: 'Stand-in' }).selectOption('Amara Okafor');
  await tomas
    .getByLabel('Last day away')
    .fill(new Date(Date.now() + 5 * 86_400_000).toISOString().slice(0, 10));
  await expectAccessible(tomas);
  await button(tomas, 'Name the stand-in').click();
  await expect(card).toContainText('Amara Okafor stands in.');
  await expectAccessible(admin);

  await expect(amara.getByText('You stand in for Tomas Lindqvist')).toBeVisible();
  await button(amara, 'Comment or question').click();
  await amara.getByRole('textbox', { name: 'Comment' }).fill('Why 412.50?');
  await amara.getByLabel('It is a question for Your agent').check();
  await button(amara, 'Send the question').click();
  await expect(amara.getByText('Not answered yet')).toBeVisible();
  await server.as('agent').run(`/gates/${write.gate_id}/comments`, { text: 'It is in the schedule.' });
  await expect(amara.getByRole('region', { name: 'Discussion' })).toContainText('It is in the schedule.');
  await expectNoSidewaysScroll(amara);
  await expectAccessible(amara);
  await button(amara, /^Approve and /).click();
  expect((await server.as('agent').read(`/writes/${write.id}?wait=30`)).state).toBe('committed');

  const auditor = await visit('auditor', '/gates/writes');
  await auditor.getByLabel('Table', { exact: true }).fill('Policies');
  await auditor.getByLabel('Primary key').fill('1040');
  await auditor.keyboard.press('Enter');
  await expect(auditor.getByRole('row', { name: /Correct the premium/ })).toContainText(
    'Amara Okafor (for Tomas Lindqvist)',
  );
  await expectAccessible(auditor);
  expect(readFileSync(await saveFrom(button(auditor, 'Export CSV')), 'utf8')).toMatch(
    /"update","premium",".*","412.50","Your agent","Amara Okafor \(for Tomas Lindqvist\)"/,
  );
});

test('a rule is written in the form, and a new module takes a case', async ({ server, visit }) => {
  for (const [id, name] of [
    ['payments', 'Payments'],
    ['security', 'Security'],
  ])
    await server.as('admin').run('/control/teams', { id, terms: { name, members: [] } });
  const [{ id }] = (await server.as('engineer').read('/studio/artefacts?kind=policy&key=default')).items;
  const page = await visit('engineer', `/studio/${id}?view=rules`);
  await button(page, 'Add a rule').click();
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Name', { exact: true }).fill('Refunds');
  await dialog.getByRole('checkbox', { name: 'Delete' }).check();
  await dialog.getByLabel('Tables').fill(' refunds , payments,');
  await dialog.getByLabel('Who decides').selectOption('Payments');
  await dialog.getByLabel('Then, in turn 2').selectOption('Security');
  await dialog.getByLabel('Reason').fill('Money leaves.');
  await expectAccessible(page);
  await button(page, 'Put it in the draft').click();
  await expect(
    page.getByRole('listitem').filter({ hasText: 'Any delete on refunds or payments' }),
  ).toContainText('by Payments, then Security');
  await button(page, 'Save draft').click();
  await expect(button(page, 'Saved')).toBeVisible();
  await expectAccessible(page);
  expect((await server.as('engineer').read(`/studio/artefacts/${id}`)).draft.content.rules.at(-1)).toEqual({
    id: 'refunds',
    when: "form != '' && 'delete' in operations && ('refunds' in tables || 'payments' in tables)",
    effect: 'gate',
    teams: ['payments', 'security'],
    reason: 'Money leaves.',
  });

  await page.goto(`${server.url}/cases`);
  await button(page, 'New case').click();
  const admin = await visit('admin', '/control/teams');
  await button(admin, 'Add a module').click();
  await admin.getByLabel('Name', { exact: true }).fill('Claims handling');
  await button(admin, 'Add the module').click();
  await button(admin, 'Retire Support').click();
  await expect(dialog.getByLabel('Module').getByRole('option')).toHaveText([
    'Configuration',
    'Development',
    'Claims handling',
  ]);
  await dialog.getByLabel('Title').fill('A burst pipe');
  await dialog.getByLabel('Module').selectOption('Claims handling');
  await button(page, 'Open case').click();
  await expect(page.getByRole('complementary', { name: 'About this case' })).toContainText('Claims handling');
});

test('an admin and an approver erase a person, and the pages say so', async ({ server, visit }) => {
  const write = await proposeFix(server, 'Refund Zephyrine Quillfeather');
  await server.act(write.case_id, 'cancel', { reason: 'She left.' });
  const engineer = await visit('engineer', `/cases/${write.case_id}`);
  const admin = await visit('admin', '/control/erasure');
  await button(admin, 'Ask for an erasure').click();
  await admin.getByLabel('Values that identify the person').fill('zephyrine quillfeather\n\n');
  await admin.getByLabel('Reason').fill('Request 41');
  await expectAccessible(admin);
  await button(admin, 'Search, and ask an approver').click();
  const card = admin.getByRole('region', { name: 'ER-1' });
  await expect(card.getByRole('link', { name: write.case_id })).toBeVisible();

  const approver = await visit('approver', '/inbox?item=ER-1');
  await expect(approver.getByText('zephyrine quillfeather')).toBeVisible();
  await expectAccessible(approver);
  const approve = button(approver, 'Approve and erase 1 case');
  await expect(approve).toBeEnabled();
  await approver.keyboard.press('r');
  await expect(button(approver, 'Reject')).toBeFocused();
  await approver.keyboard.press('a');
  await expect(approve).toBeFocused();
  await approver.keyboard.press('Enter');
  await expect(card.getByRole('status')).toHaveText('Done');
  await expectAccessible(admin);
  await expect(engineer.getByText('The contents of this case were erased')).toBeVisible();
  await expect(engineer.getByText('Quillfeather')).toHaveCount(0);
  await engineer.goto(`${server.url}/gates/${write.gate_id}`);
  await expect(engineer.getByText(`was erased with the rest of ${write.case_id}, under ER-1`)).toBeVisible();
});

test.describe('with a mail server', () => {
  const withMail = test.extend({
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async mailbox({}, use) {
      const mailbox = await startMailbox();
      await use(mailbox);
      await mailbox.close();
    },
    serve: ({ mailbox }, use) => use({ env: mailbox.env }),
  });

  withMail(
    'an invitation arrives by mail, and its reader chooses daily mail',
    async ({ server, visit, mailbox }) => {
      await server
        .as('admin')
        .run('/control/invitations', { name: 'Noor Haddad', email: 'noor@mail.test', roles: ['admin'] });
      const invitation = () => mailbox.received.find(({ to }) => to === 'noor@mail.test');
      await expect.poll(invitation).toBeDefined();
      const noor = await visit(null, /\/welcome#\S+/.exec(invitation().text)[0]);
      await noor.getByLabel('Password', { exact: true }).fill('nine green lanterns');
      await noor.keyboard.press('Enter');
      await chooseInMenu(noor, 'E-mail');
      await noor.getByRole('radio', { name: 'Once a day' }).check();
      await button(noor, 'Save').click();
      await expect(noor.getByRole('dialog')).toBeHidden();
      await noor.goto(`${server.url}/control/mail`);
      await button(noor, 'Send me a test').click();
      await expect
        .poll(() => mailbox.received.map(({ subject }) => subject))
        .toContain('A test from Countersign');
      await expectAccessible(noor);
      await chooseInMenu(noor, 'E-mail');
      await expect(noor.getByRole('radio', { name: 'Once a day' })).toBeChecked();
    },
  );
});
