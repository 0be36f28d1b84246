import { settingShape, writeSteps } from '#server/change/writes/testing/proposals.ts';
import { apiClient } from '#server/testing/api-client.ts';
import {
  expect,
  expectAccessible,
  expectLive,
  expectNoSidewaysScroll,
  PHONE,
  test,
} from './support/fixtures.ts';

test('a stop is engaged from a phone, shows everywhere, survives a crash and is released', async ({
  server,
  visit,
}) => {
  const agentTries = async () =>
    (await server.as('agent').post('/cases', { module: 'support', title: 'More work' })).status;
  const admin = await visit('admin', '/cases');
  const phone = await visit('engineer', '/inbox', PHONE);
  await expectLive(admin);

  await phone.getByRole('button', { name: 'Stop agents' }).tap();
  await phone.getByLabel('Reason').fill('Premiums are being doubled');
  await expectAccessible(phone);
  await phone.getByRole('button', { name: 'Stop all agents now' }).tap();
  const banner = admin.getByRole('alert', { name: 'Kill switch' });
  await expect(banner).toContainText('Stopped: all agents. Priya Raman: Premiums are being doubled');
  expect(await agentTries()).toBe(423);

  await phone.getByRole('link', { name: 'See the stop' }).tap();
  await expect(phone.getByRole('button', { name: 'Release…' })).toBeDisabled();
  await expectNoSidewaysScroll(phone);
  await expectAccessible(phone);

  await server.restart();
  expect(await agentTries()).toBe(423);
  await admin.reload();
  await banner.getByRole('link').click();
  await admin.getByRole('button', { name: 'Release…' }).click();
  await admin.getByLabel('Reason').fill('The rating table is restored');
  await admin.getByRole('button', { name: 'Release and let all agents work' }).click();
  await expect(banner).toBeHidden();
  await expect(admin.getByRole('region', { name: 'Released stops' })).toContainText(
    'The rating table is restored',
  );
  await expect(phone.getByText('No stop is engaged')).toBeVisible();
  expect(await agentTries()).toBe(201);

  // The tabs scroll by themselves, and bring the current one into view.
  const lastTab = phone.getByRole('navigation', { name: 'Control sections' }).getByRole('link').last();
  await expect(lastTab).not.toBeInViewport();
  await lastTab.tap();
  await expect(lastTab).toHaveAttribute('aria-current', 'page');
  await phone.reload();
  await expect(lastTab).toBeInViewport({ ratio: 1 });
  await expectNoSidewaysScroll(phone);
});

test('an exception applies from its approval in the Inbox until it expires', async ({ server, visit }) => {
  const { caseId, approveShape, propose, outcomeOf } = await writeSteps(server);
  const { shape } = await approveShape(settingShape('covers', 'excess', { name: 'waived-excess' }));
  const edit = (value) => propose(shape.name, { id: 10011, value });
  expect((await edit('101.00')).state).toBe('held');

  const engineer = await visit('engineer', '/control/exceptions');
  await expectAccessible(engineer);
  await engineer.getByRole('button', { name: 'Ask for an exception' }).click();
  await engineer.getByLabel('Rule').selectOption('default/cover-edits (hold)');
  await engineer.getByRole('textbox', { name: 'Case' }).fill(caseId.toLowerCase());
  await engineer.getByLabel('Lasts').selectOption('1 hour');
  await engineer.getByLabel('Reason').fill('The customer is waiting on the phone');
  await expect(engineer.getByRole('dialog')).toContainText('that brings its own shape, still waits');
  await expectAccessible(engineer);
  await engineer.getByRole('button', { name: 'Send to an approver' }).click();
  await expect(engineer.getByRole('button', { name: /^Approve and waive/ })).toBeDisabled();

  const approver = await visit('approver', '/inbox');
  await approver.getByRole('link', { name: `Waive default/cover-edits for ${caseId}` }).click();
  await expect(approver.getByText('The customer is waiting on the phone')).toBeVisible();
  await expectAccessible(approver);
  await approver.getByRole('button', { name: /^Approve and waive/ }).click();
  await expect(engineer.getByRole('article').getByRole('status')).toContainText('In force');
  expect((await outcomeOf(await edit('102.00'))).state).toBe('committed');

  await server.advanceClock(3600);
  await expect(engineer.getByRole('article').getByRole('status')).toContainText('Expired');
  expect((await edit('103.00')).state).toBe('held');
});

test('an admin registers an agent, hands it a token, revokes it, and looks after people', async ({
  server,
  visit,
}) => {
  const page = await visit('admin', '/control/register');
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  await expectAccessible(page);
  await press('Register an agent or model');
  await page.getByLabel('Name', { exact: true }).fill('Triage agent');
  await page.getByLabel('Purpose').fill('Sorts new requests');
  await page.getByLabel('Provider').fill('In house');
  await page.getByLabel('Policy database').check();
  await expectAccessible(page);
  await press('Register the agent');

  await press('Issue a token…');
  await page.getByLabel('Label').fill('Staging');
  await press('Issue the token');
  const secret = await page.getByRole('textbox', { name: 'Token' }).inputValue();
  const agent = apiClient(server.url, secret);
  await expectAccessible(page);
  await press('Done');
  expect((await agent.read('/me')).id).toBe('triage-agent');
  expect(await page.content()).not.toContain(secret);
  await press('Revoke Staging');
  await press('Revoke the token');
  await expect(page.getByRole('cell', { name: 'Revoked' })).toBeVisible();
  expect((await agent.get('/me')).status).toBe(401);

  await page.goto(`${server.url}/control/people`);
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Mei Tanaka' }).click();
  await press('Change roles…');
  await page.getByRole('checkbox', { name: /^Auditor/ }).check();
  await page.getByRole('checkbox', { name: /^Admin/ }).uncheck();
  await press('Save the roles');
  await expect(page.getByRole('alert')).toContainText('Mei Tanaka is the last admin');
  await expectAccessible(page);

  await page.goto(`${server.url}/inbox`);
  await page.getByRole('link', { name: 'Review Letter summariser' }).click();
  await press('Confirm it and keep it in use');
  await expect
    .poll(async () => (await server.as('admin').read('/control/register/letter-summariser')).state)
    .toBe('active');
});
