import { gzipSync } from 'node:zlib';
import { expect, expectAccessible, expectLive, test } from './support/fixtures.ts';

test('the palette, the keys, the theme and the persona switcher', async ({ server, visit }) => {
  const { id } = await server.openCase({ title: 'Xylophone cover is missing' });
  const page = await visit('engineer', '/inbox');
  await expectLive(page);

  await page.keyboard.press('Control+k');
  await page.getByRole('combobox', { name: 'Search' }).fill('xyloph');
  await expect(page.getByRole('option', { name: 'Xylophone cover' })).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(`${server.url}/cases/${id}`);

  await page.keyboard.press('?');
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: 'Priya Raman: account' }).click();
  await page.getByRole('menuitem', { name: 'Dark' }).click();
  await page.getByRole('button', { name: 'Priya Raman: account' }).click();
  await page.getByRole('menuitem', { name: 'Ruth Adeyemi' }).click();
  await expect(page.getByText('You can read this case, but not add to it')).toBeVisible();
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark');
  await expectAccessible(page);
});

test('menus, tooltips and the palette work by keyboard, and give the focus back', async ({
  server,
  visit,
}) => {
  const page = await visit('engineer', `/cases/${(await server.openCase()).id}`);
  await expectLive(page);
  const actions = page.getByRole('button', { name: 'Actions' });
  for (const [key, item] of [
    ['Enter', 'Assign…'],
    ['ArrowUp', 'Hand over…'],
  ]) {
    await actions.press(key);
    await expect(page.getByRole('menuitem', { name: item })).toBeFocused();
    await expectAccessible(page);
    await page.keyboard.press('Escape');
    await expect(actions).toBeFocused();
  }

  const help = page.getByRole('button', { name: 'Keyboard shortcuts' });
  const tooltip = page.getByRole('tooltip', { name: 'Keyboard shortcuts' });
  await help.focus();
  await expect(help).toHaveAccessibleDescription('Keyboard shortcuts');
  await page.keyboard.press('Escape');
  await expect(tooltip).toBeHidden();
  await help.hover();
  await expect(tooltip).toBeInViewport({ ratio: 1 });
  await actions.hover();
  await expect(tooltip).toBeHidden();

  // No key is lost to loading, nor to a dialog that is open beneath.
  await page.getByRole('button', { name: 'Stop agents' }).click();
  const reason = page.getByRole('textbox', { name: 'Reason' });
  await expect(reason).toBeFocused();
  await page.keyboard.press('Control+k');
  await page.keyboard.type('gates');
  await expect(page.getByRole('combobox', { name: 'Search' })).toHaveValue('gates');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog', { name: 'Search' })).toBeHidden();
  await expect(reason).toBeFocused();
});

test('a refused command shows its cause and keeps what was typed', async ({ server, visit }) => {
  const page = await visit('engineer', `/cases/${(await server.openCase()).id}`);
  await page.getByRole('button', { name: 'Mock data' }).click();
  await page.getByRole('combobox', { name: 'The next command' }).selectOption('Is refused');
  await page.getByRole('button', { name: 'Set switches' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();

  await page.getByRole('textbox', { name: 'Note' }).fill('Worth keeping');
  await page.keyboard.press('Control+Enter');
  await expect(page.getByRole('alert')).toContainText('The mock refused this request');
  await page.keyboard.press('Control+Enter');
  await expect(page.getByRole('article').filter({ hasText: 'Worth keeping' })).toBeVisible();
});

test('the Inbox and a case each load at most 220 kB of gzipped script, compressed and cached', async ({
  server,
  visit,
}) => {
  const gate = await server.openGate();
  for (const path of [`/cases/${gate.case_id}`, `/inbox?item=${gate.id}`]) {
    const scripts = [];
    const before = (page) =>
      page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response));
    const page = await visit('lead', path, { before });
    await expectLive(page);
    await expect(page.getByRole('article').last()).toContainText('Correct the premium');

    const sizes = await Promise.all(scripts.map(async (script) => gzipSync(await script.body()).length));
    expect(
      sizes.reduce((sum, size) => sum + size),
      path,
    ).toBeLessThanOrEqual(220_000);
    for (const script of scripts) {
      expect(script.headers()).toMatchObject({
        'content-encoding': 'gzip',
        'cache-control': expect.stringContaining('immutable'),
      });
    }
  }
});

test('a menu whose code does not come says so, and leaves the page as it was', async ({ server, visit }) => {
  const { id } = await server.openCase();
  const page = await visit('engineer', `/cases/${id}`);
  const draft = page.getByRole('textbox', { name: 'Note' });
  await draft.fill('Half a thought');
  await expectLive(page);
  await page.route('**/assets/menu-popover-*.js', (route) => route.abort());
  await page.getByRole('button', { name: /: account$/ }).click();
  const refusal = page.getByRole('alert').filter({ hasText: 'That did not open' });
  await expect(refusal).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(refusal).toHaveCount(0);
  await expect(draft).toHaveValue('Half a thought');
  await page.unrouteAll();
  await page.getByRole('button', { name: /: account$/ }).click();
  await expect(page.getByRole('menu')).toBeVisible();
});

test('a page recovers when a new release has removed a chunk that it wants', async ({ visit }) => {
  const page = await visit('approver', '/inbox');
  await expectLive(page);
  // This page now belongs to an older release: its entry is another, and its next chunk is gone.
  await page.evaluate(() =>
    document.querySelector('script[type=module]').setAttribute('src', './assets/old.js'),
  );
  await page.route('**/assets/*.js', (route) => route.fulfill({ status: 404 }), { times: 1 });
  const reloaded = page.waitForEvent('load');
  await page.keyboard.type('gg');
  await reloaded;
  await expect(page.getByRole('table', { name: 'Gates' })).toBeVisible();
});
