import { expect, expectAccessible, test } from './support/fixtures.ts';

test('the guide leads a newcomer through the whole story, switching persona on the way', async ({
  visit,
}) => {
  const page = await visit('approver', '/', { guide: true });
  const guide = page.getByRole('complementary', { name: 'Guide' });
  const go = (name) => guide.getByRole('link', { name }).click();
  const press = (name) => page.getByRole('button', { name }).click();
  await expect(guide).toContainText('New here?');
  await expectAccessible(page);

  await go('Start, as the customer');
  await expect(
    page.getByRole('heading', { name: 'Three home renewals are ten times too dear' }),
  ).toBeVisible();
  await go('Next, as the engineer');
  await expect(page.getByRole('button', { name: 'Priya Raman: account' })).toBeVisible();
  await go('Next, as the approver');
  await expect(guide.getByRole('link', { name: 'Skip, as the engineer' })).toBeVisible();
  await press('Approve and update 3 rows in policies');
  await go('Next, as the engineer');
  await expect(page.getByRole('region', { name: 'Verdict' })).toContainText('Verified');
  await press('Ask to accept');
  await expect(page.getByLabel('What we did')).toHaveValue(/412\.50/);
  await press('Send to the customer');
  await go('Next, as the customer');
  await press('Accept and close');
  await go('Next, as the auditor');
  await expect(page.getByRole('heading', { name: 'Metrics' })).toBeVisible();
  await go('Next, as the auditor');
  await press('Verify in this browser');
  await expect(page.getByText('The chain holds')).toBeVisible();

  await press('Finish');
  await page.reload();
  await expect(page.getByRole('button', { name: 'Mock data' })).toBeVisible();
  await expect(guide).toHaveCount(0);
  await press('Mock data');
  await press('Show the guide from the start');
  await press('Dismiss the guide');
  await expect(guide).toHaveCount(0);
});

test('the guide claims no check after the change was skipped or rejected', async ({ server, visit }) => {
  const page = await visit('approver', '/', { guide: true });
  const guide = page.getByRole('complementary', { name: 'Guide' });
  for (const name of ['Start, as', 'Next, as the engineer', 'Next, as the approver', 'Skip, as'])
    await guide.getByRole('link', { name }).click();
  await expect(guide).toContainText('nothing has run or been checked');

  const { gate_id } = await server.as('approver').read('/mock/guide');
  await server.decide(
    'approver',
    await server.as('approver').read(`/gates/${gate_id}`),
    'reject',
    'Not these',
  );
  await expect(guide).toContainText('there is nothing to verify');
  await guide.getByRole('link', { name: 'Skip, as the customer' }).click();
  await expect(guide).toContainText('Nobody has asked Joan');
});
