import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { runCli } from '#cli/testing/run-cli.ts';
import { policyEdit } from '#mock/policy-edit.ts';
import { expect, expectAccessible, expectLive, test } from './support/fixtures.ts';

async function caseAbout(server, words) {
  return (await server.as('auditor').read(`/cases?q=${encodeURIComponent(words)}`)).items[0].id;
}
const claimOn = (page) => page.getByRole('article', { name: /claimed that the work is done/ }).last();
const verdictOn = (page) => page.getByRole('region', { name: 'Verdict' }).getByRole('status');

async function startClosing(page) {
  await page.getByRole('button', { name: 'Actions' }).click();
  await page.getByRole('menuitem', { name: 'Close…' }).click();
  return page.getByRole('dialog', { name: /^Close / });
}

test('a false claim is refuted, and blocks closing until the rows bear it out', async ({ server, visit }) => {
  const page = await visit('engineer', `/cases/${await caseAbout(server, 'unpaid policies')}`);
  const claim = claimOn(page);
  await expect(claim.getByRole('heading', { name: 'Refuted' })).toBeVisible();
  await expect(claim.getByRole('group', { name: 'The agent says' })).toContainText('All three');
  await expect(claim.getByRole('group', { name: 'What was observed' })).toContainText(
    'The status of HM-1039 is active, not lapsed',
  );
  await expectAccessible(page);

  const dialog = await startClosing(page);
  await expect(dialog.getByRole('alert')).toContainText('The claim is refuted.');
  await expect(dialog.getByRole('button', { name: 'Close case' })).toBeDisabled();
  await dialog.getByRole('button', { name: 'Cancel' }).click();

  const target = new Database(join(server.dataDir, 'targets', 'policies.db'));
  target.exec("update policies set status = 'lapsed' where id = 1039").close();
  await claim.getByRole('button', { name: 'Check again' }).press('Enter');
  await expect(verdictOn(page)).toContainText('Verified');
  await expect(page.getByRole('article', { name: /changed the verdict/ })).toBeVisible();

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    claim.getByRole('button', { name: 'Export' }).click(),
  ]);
  expect(
    runCli(['claim', 'verify', '-'], { input: readFileSync(await download.path(), 'utf8') }).status,
  ).toBe(0);
  await (await startClosing(page)).getByRole('button', { name: 'Close case', exact: true }).click();
  await expect(page.getByRole('article', { name: /closed/ })).toBeVisible();
});

test("the agent's own word proves nothing, and a verifier's run decides", async ({ server, visit }) => {
  const id = await caseAbout(server, 'leap year');
  const page = await visit('lead', `/cases/${id}`);
  const claim = claimOn(page);
  await expect(claim.getByRole('heading', { name: 'Unverified' })).toBeVisible();
  await expect(claim.getByText("It is the agent's own word.")).toBeVisible();
  await expect(claim.getByRole('region', { name: 'What is unmet' })).toContainText('billing/src/refund.ts');
  await expectAccessible(page);
  const closing = await startClosing(page);
  await expect(closing.getByRole('button', { name: 'Close case without proof' })).toBeEnabled();
  await closing.getByRole('button', { name: 'Cancel' }).click();

  await expectLive(page);
  const report = (target, observed_value) =>
    server
      .as('verifier')
      .run(`/cases/${id}/evidence`, { check_type: 'test_run', target, expected: 0, observed_value });
  await report('refund tests', 0);
  await expect(verdictOn(page)).toContainText('Verified');
  await report('tests of another service', 1);
  await expect(verdictOn(page)).toContainText('Refuted');

  await claim.getByRole('button', { name: 'Set aside…' }).click();
  await page.getByLabel('Why was the check wrong?').fill('It was posted to the wrong case.');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Set aside and decide again' }).click();
  await expect(verdictOn(page)).toContainText('Verified');
  await expect(claim.getByText('Daniel Weiss set it aside: It was posted to the wrong case.')).toBeVisible();
});

test('a verified claim loses its verdict when its write is reverted', async ({ server, visit }) => {
  const agent = server.as('agent');
  const { id } = await server.openCase({ case_type: 'data-fix' });
  async function approve(write) {
    await server.decide('approver', await agent.read(`/gates/${write.gate_id}`));
    return agent.read(`/writes/${write.id}?wait=20`);
  }
  const shape = policyEdit('Correct the premium', [1031], { premium: '410.00' });
  const write = await approve(
    await agent.run(`/cases/${id}/writes`, { title: shape.title, why: 'Mistyped', shape }),
  );
  const page = await visit('auditor', `/cases/${id}`);
  await expect(verdictOn(page)).toHaveText('No claim yet');
  await expectLive(page);

  await agent.run(`/cases/${id}/claims`, { claimed_outcome: 'The premium is 410.00.' });
  await expect(verdictOn(page)).toContainText('Verified');
  await claimOn(page).getByText('Show the values').click();
  await expect(claimOn(page).getByRole('row', { name: /policies \(id 1031\)/ })).toContainText('410.00');
  await expect(claimOn(page).getByRole('button', { name: 'Check again' })).toBeDisabled();

  await approve(
    await server
      .as('engineer')
      .run(`/writes/${write.id}/revert`, { row_version: write.row_version, reason: 'It was right.' }),
  );
  await expect(verdictOn(page)).toContainText('Unverified');
  await expect(page.getByRole('region', { name: 'Verdict' })).toContainText(
    `reverted ${write.id} after this claim`,
  );
});
