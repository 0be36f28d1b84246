import { expect, expectAccessible, expectLive, test } from './support/fixtures.ts';

test('the palette opens a card by its words, and a record by its id', async ({ server, visit }) => {
  const { id } = await server.openCase();
  const { seq_no } = await server.say(id, '客户的保险费计算错误');
  for (let more = 0; more < 12; more++) await server.say(id, `保险费 ${more}`);
  const page = await visit('engineer', '/inbox');
  await expectLive(page);
  const field = page.getByRole('combobox', { name: 'Search' });

  await page.keyboard.press('Control+k');
  await field.fill('保险');
  await expect(page.getByRole('option', { name: 'More results' })).toBeAttached();
  await expectAccessible(page);
  await field.press('ArrowUp');
  await field.press('Enter');
  await expect(page.getByRole('option', { selected: true })).toContainText('客户的保险费计算错误');
  await field.press('Enter');
  await expect(page).toHaveURL(`${server.url}/cases/${id}?card=${seq_no}`);

  for (const [typed, path] of [
    ['cs-1', '/cases/CS-1'],
    ['WR-1', '/gates/writes/WR-1'],
  ]) {
    await page.keyboard.press('Control+k');
    await field.fill('premium');
    await expect(page.getByRole('listbox').getByRole('option').first()).toBeVisible();
    // Enter comes while the results for "premium" are still on show.
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await page.route('**/search?*', (route) => held.then(() => route.continue()), { times: 1 });
    await field.fill(typed);
    await field.press('Enter');
    release();
    await expect(page).toHaveURL(server.url + path);
  }
});
