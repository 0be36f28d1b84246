import { expect, expectLive, test } from './support/fixtures.ts';

test('a reason that is being typed outlasts a switch of windows, a refetch and a 409', async ({
  server,
  visit,
}) => {
  const gate = await server.openGate({ approvals_required: 2 });
  const page = await visit('approver', `/gates/${gate.id}`);
  const reason = page.getByRole('textbox', { name: 'Reason' });
  await expectLive(page);
  await page.getByRole('button', { name: 'Ask for changes' }).click();
  await reason.fill('Leave out the cancelled ones');

  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange', { bubbles: true })));
  // Someone else's approval gets in just ahead, so this request shows a version that is stale.
  await page.route('**/decide', (route) => server.decide('approver2', gate).then(() => route.continue()), {
    times: 1,
  });
  const refetched = page.waitForResponse(
    (response) =>
      response.url().endsWith(`/gates/${gate.id}`) &&
      // A read that a newer one cancelled has no body, and does not count.
      response.json().then(
        ({ decisions }) => decisions.length > 0,
        () => false,
      ),
  );
  await reason.press('Control+Enter');
  await expect(page.getByRole('alert')).toContainText('Someone changed this');
  await refetched;
  await expect(reason).toHaveValue('Leave out the cancelled ones');

  await page.getByRole('button', { name: 'Send it back for changes' }).click();
  expect((await server.as('agent').read(`/gates/${gate.id}?wait=30`)).decisions.at(-1)).toMatchObject({
    reason: 'Leave out the cancelled ones',
  });
});

test("a table gives a time in the viewer's zone, on the day that the metrics give it", async ({
  server,
  visit,
}) => {
  const { id } = await server.openCase({ module: 'configuration', title: 'Which day is it' });
  const gate = await server.openGate({}, id);
  const { decisions } = (await server.decide('approver', gate, 'reject', 'Too much')).body;
  const decidedAt = new Date(decisions[0].at);
  // At any hour, one of these two has another date than UTC.
  const timezoneId = decidedAt.getUTCHours() < 11 ? 'Pacific/Pago_Pago' : 'Pacific/Kiritimati';
  const day = decidedAt.toLocaleDateString('en-GB', { dateStyle: 'medium', timeZone: timezoneId });

  const page = await visit('admin', '/metrics', { timezoneId });
  await page.getByRole('radio', { name: 'Tables' }).check();
  await page
    .getByRole('table', { name: 'Approval rate' })
    .getByRole('row', { name: day })
    .getByRole('link')
    .first()
    .click();
  const row = page.getByRole('dialog').getByRole('row', { name: /Which day is it/ });
  await expect(row.locator('time')).toHaveAttribute('title', new RegExp(`^${day}`));
});

test('events are understood when a hub names their fields in camel case, as ASP.NET Core does', async ({
  server,
  visit,
}) => {
  const camelCase = (text) =>
    text.replace(/"\w+":/g, (key) => key.replace(/_(\w)/g, (_, letter) => letter.toUpperCase()));
  const { id } = await server.openCase();
  let hasJoined;
  const page = await visit('engineer', `/cases/${id}`, {
    before(page) {
      hasJoined = page.waitForResponse(/\/cards\?.*after=/);
      return page.routeWebSocket(/\/hub/, (socket) =>
        socket.connectToServer().onMessage((text) => socket.send(camelCase(text))),
      );
    },
  });
  await hasJoined;
  for (const text of ['First of two', 'Second of two']) {
    await server.say(id, text);
    await expect(page.getByRole('article').filter({ hasText: text })).toBeVisible();
  }
});
