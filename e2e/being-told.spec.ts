import { startReceiver } from '#server/oversight/webhooks/testing/receiver.ts';
import { expect, expectAccessible, expectLive, test } from './support/fixtures.ts';

const button = (page, name) => page.getByRole('button', { name, exact: true });

/** A test can neither see the desktop's notifications nor take focus from its page, so both are stood in for. */
function recordNotifications() {
  window.notices = [];
  document.hasFocus = () => false;
  window.Notification = class {
    static permission = 'default';
    static requestPermission = async () => 'granted';
    constructor(title, { body }) {
      window.notices.push(Object.assign(this, { title, body }));
    }
    close() {}
  };
}

test('the tab counts what waits, and notifies once that is turned on', async ({ server, visit }) => {
  const page = await visit('approver', '/cases', {
    before: (page) => page.addInitScript(recordNotifications),
  });
  const expectCount = async () =>
    expect(page).toHaveTitle(`(${(await server.as('approver').read('/inbox')).total}) Cases · Countersign`);
  await expectLive(page);
  await server.openGate({ packet: { title: 'Before opting in' } });
  await expect(expectCount).toPass();

  await button(page, 'Turn notifications on').click();
  await expect(button(page, 'Turn notifications off')).toBeVisible();
  const gate = await server.openGate({ packet: { title: 'Correct the excess', risk: 'high' } });
  const bodies = () => page.evaluate(() => window.notices.map(({ body }) => body));
  await expect.poll(bodies).toContain('Correct the excess');
  expect(await bodies()).not.toContain('Before opting in');
  await page.evaluate(() => window.notices.find(({ body }) => body === 'Correct the excess').onclick());
  await expect(page).toHaveURL(`${server.url}/inbox?item=${gate.id}`);
});

test('an admin adds a webhook, tests it, repeats a failed delivery and removes it', async ({
  server,
  visit,
}) => {
  const receiver = await startReceiver();
  try {
    const page = await visit('admin', '/control/webhooks');
    await button(page, 'Add a webhook').click();
    await page.getByLabel('Name', { exact: true }).fill('On-call channel');
    await page.getByLabel('Address').fill(receiver.url);
    await expectAccessible(page);
    await button(page, 'Add and start sending').click();
    await expect(page.getByLabel('Signing secret')).toHaveValue(/^whsec_/);
    await button(page, 'Done').click();

    const gate = await server.openGate();
    await expect(page.getByRole('row', { name: /Gate opened Delivered 200 OK/ }).first()).toBeVisible();
    expect(receiver.received.map(({ body }) => body).join()).toContain(`<${server.url}/gates/${gate.id}|`);

    receiver.status = 503;
    await button(page, 'Send a test').click();
    const failed = page.getByRole('row', { name: /Test Failed 503 Service Unavailable/ });
    await expect(failed).toBeVisible();
    await expectAccessible(page);
    receiver.status = 200;
    await failed.click();
    await expectAccessible(page);
    await button(page, 'Send it again').click();
    await expect(page.getByRole('dialog').getByText('Delivered')).toBeVisible();
    await button(page, 'Close').click();

    await button(page, 'Edit').click();
    await page.getByRole('checkbox', { name: /Paused/ }).check();
    await button(page, 'Save the webhook').click();
    await expect(page.getByRole('heading', { name: 'On-call channel Paused' })).toBeVisible();
    await button(page, 'Remove').click();
    await button(page, 'Remove the webhook').click();
    await expect(page.getByText('No webhooks yet')).toBeVisible();
  } finally {
    receiver.close();
  }
});
