import { cookieCaller, PASSWORD } from '#server/people/accounts/testing/cookie-caller.ts';
import { startProvider } from '#server/people/oidc/testing/provider.ts';
import { expect, expectAccessible, expectLive, test } from './support/fixtures.ts';

const pathOf = (server, link) => link.slice(server.url.length);
const button = (page, name) => page.getByRole('button', { name, exact: true });
const passwordOf = (page) => page.getByLabel('Password', { exact: true });

async function choose(page, item) {
  await page.getByRole('button', { name: /: account$/ }).click();
  await page.getByRole('menuitem', { name: item }).click();
}

test.describe('a real installation', () => {
  test.use({ serve: { demo: false } });

  test('the first admin sets up, invites a colleague, changes password and signs in again', async ({
    server,
    visit,
  }) => {
    const ada = await visit(null, '/inbox');
    await expect(ada.getByText('There is no admin yet')).toBeVisible();
    await expectAccessible(ada);

    const setupLink = /\S+welcome#\S+/.exec(server.output())[0];
    await ada.goto(setupLink);
    await ada.getByLabel('Your name').fill('Ada Quist');
    await ada.getByLabel('E-mail address').fill('Ada@Example.test');
    await passwordOf(ada).fill(PASSWORD);
    await expectAccessible(ada);
    await ada.keyboard.press('Enter');
    await expect(ada.getByRole('link', { name: 'First steps 1 of 5' })).toBeVisible();
    expect(await ada.evaluate(() => document.cookie)).toBe('');

    await button(ada, 'Invite a person').click();
    await ada.getByLabel('Name', { exact: true }).fill('Noor Haddad');
    await ada.getByLabel('E-mail address').fill('ADA@example.test');
    await ada.getByRole('checkbox', { name: /Approver/ }).check();
    await button(ada, 'Create the invitation link').click();
    await expect(ada.getByText('E-mail address already belongs to Ada Quist.')).toBeVisible();
    await expectAccessible(ada);
    await ada.getByLabel('E-mail address').fill('noor@example.test');
    await button(ada, 'Create the invitation link').click();
    const invitation = await ada.getByLabel('One-time link').inputValue();
    await expectAccessible(ada);
    await button(ada, 'Done').click();

    const noor = await visit(null, pathOf(server, invitation));
    await passwordOf(noor).fill(PASSWORD);
    await button(noor, 'Set the password and sign in').click();
    await expect(noor.getByText('Nothing is waiting for you')).toBeVisible();
    await noor.goto(setupLink);
    await expect(noor.getByRole('heading', { name: 'This link does not work' })).toBeVisible();

    await choose(ada, 'Change password');
    await ada.getByLabel('Current password').fill(PASSWORD);
    await ada.getByLabel('New password').fill('nine green lanterns');
    await button(ada, 'Change the password').click();
    await expect(ada.getByText('Your password is changed')).toBeVisible();
    await button(ada, 'Close').click();
    await choose(ada, 'Sign out');
    await expect(ada.getByRole('heading', { name: 'Sign in' })).toBeVisible();

    await ada.goto(`${server.url}/gates`);
    await ada.getByLabel('E-mail address').fill('ada@example.TEST');
    await passwordOf(ada).fill(PASSWORD);
    await ada.keyboard.press('Enter');
    await expect(ada.getByRole('alert')).toHaveText('The e-mail address or the password is wrong.');
    await passwordOf(ada).fill('nine green lanterns');
    await ada.keyboard.press('Enter');
    await expect(ada.getByRole('heading', { name: 'Gates', level: 1 })).toBeVisible();
  });
});

test('a sign-in that runs out in the middle of a decision loses nothing', async ({ server, visit }) => {
  const email = 'noor@example.test';
  const { link } = await server
    .as('admin')
    .run('/control/invitations', { name: 'Noor Haddad', email, roles: ['approver'] });
  await cookieCaller(server.url).accept(link);
  const gate = await server.openGate();
  const page = await visit(null, `/gates/${gate.id}`);
  await button(page, 'Sign in with an account instead').click();
  await page.getByLabel('E-mail address').fill(email);
  await passwordOf(page).fill(PASSWORD);
  await page.keyboard.press('Enter');
  await expectLive(page);
  await button(page, 'Reject').click();
  await page.getByLabel('Reason').fill('The premium is right as it is.');

  // Held back until the session has ended, so that it is the decision which meets the refusal.
  await page.route('**/decide', (route) => server.advanceClock(12 * 3600).then(() => route.continue()), {
    times: 1,
  });
  await button(page, 'Reject, so that nothing runs').click();
  const dialog = page.getByRole('dialog', { name: 'Your sign-in has ended' });
  await passwordOf(dialog).fill(PASSWORD);
  await expectAccessible(page);
  await button(dialog, 'Sign in').click();

  await expect(dialog).toBeHidden();
  await expect(page.getByText('Your sign-in had ended, so nothing was done.')).toBeVisible();
  await expect(page.getByLabel('Reason')).toHaveValue('The premium is right as it is.');
  await button(page, 'Reject, so that nothing runs').click();
  await expect
    .poll(async () => (await server.as('agent').read(`/gates/${gate.id}`)).decisions)
    .toMatchObject([{ by: { name: 'Noor Haddad' }, reason: 'The premium is right as it is.' }]);
});

const people = {
  kai: { name: 'Kai Berg', email: 'kai@example.test', groups: ['cn=ops,dc=example'] },
  guest: {},
};

const withProvider = test.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  async provider({}, use) {
    const provider = await startProvider(people);
    await use(provider);
    provider.close();
  },
  serve: ({ provider }, use) => use({ demo: false, env: provider.env }),
});

withProvider(
  'OpenID Connect gives roles from groups, and renews a session beside the work',
  async ({ server, visit, provider }) => {
    provider.trust(server.url);
    async function signInAs(user) {
      const page = await visit(null, '/first-steps', { alsoAllow: [provider.env.COUNTERSIGN_OIDC_ISSUER] });
      await page.getByRole('link', { name: 'Continue with Example ID' }).click();
      await page.getByLabel('User').fill(user);
      await button(page, 'Continue').click();
      return page;
    }
    const guest = await signInAs('guest');
    await expect(guest.getByRole('alert')).toContainText('You are in no group that has a role here.');
    await expectAccessible(guest);

    const kai = await signInAs('kai');
    await expectLive(kai);
    await button(kai, 'Invite a person').click();
    await kai.getByLabel('Name', { exact: true }).fill('Noor Had');
    await kai.request.post(`${server.url}/api/v1/sign-out`);
    const dialog = kai.getByRole('dialog', { name: 'Your sign-in has ended' });
    await dialog.getByRole('link', { name: 'Continue with Example ID' }).click();
    await expect(dialog).toBeHidden();
    await expect(kai.getByLabel('Name', { exact: true })).toHaveValue('Noor Had');
    await expect.poll(() => kai.context().pages().length).toBe(1);
  },
);
