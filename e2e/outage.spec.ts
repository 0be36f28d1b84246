import { cannotLimitFiles, makeUnwritable } from '#server/testing/unwritable.ts';
import { expect, expectAccessible, expectNoSidewaysScroll, PHONE, test } from './support/fixtures.ts';

test('staff and customers are told while nothing can be saved, and lose nothing', async ({
  server,
  visit,
}) => {
  test.skip(cannotLimitFiles, 'This needs prlimit');
  const staff = await visit('engineer', '/inbox', { colorScheme: 'dark' });
  const customer = await visit('customer3', '/client', PHONE);
  await customer.getByRole('link', { name: 'New request' }).click();
  await customer.getByRole('radio', { name: 'Change a setting' }).check();
  await customer.getByLabel('In a few words').fill('Add a driver');
  await customer.getByLabel('Tell us more').fill('From Monday.');

  const mend = await makeUnwritable({ pid: server.pid() });
  const banner = staff.getByRole('alert', { name: 'Outage' });
  const notice = customer.getByRole('alert').filter({ hasText: 'We cannot save anything just now' });
  await expect(banner).toContainText('Countersign cannot save anything, so no write will start.');
  await expect(notice).toBeVisible();
  await customer.getByRole('button', { name: 'Send request' }).click();
  await expect(customer.getByText('nothing will happen twice')).toBeVisible();

  await staff.goto(`${server.url}/cases`);
  await expect(banner).toBeVisible();
  await expectAccessible(staff);
  await expectAccessible(customer);
  await expectNoSidewaysScroll(customer);

  const stranger = await visit(null, '/inbox');
  await expect(stranger.getByRole('alert')).toContainText('You can sign in when this notice goes');

  await mend();
  await expect(banner).toBeHidden();
  await expect(notice).toBeHidden();
  await customer.getByRole('button', { name: 'Send request' }).click();
  await expect(customer.getByRole('heading', { name: 'Add a driver' })).toBeVisible();
});
