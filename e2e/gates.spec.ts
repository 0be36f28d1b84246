import { createAgent } from '#sdk/index.ts';
import { runCli } from '#cli/testing/run-cli.ts';
import {
  expect,
  expectAccessible,
  expectLive,
  expectNoSidewaysScroll,
  PHONE,
  test,
} from './support/fixtures.ts';

const approve = (page) => page.getByRole('button', { name: /^Approve/ });
async function pressWhenLive(button) {
  await expect(button).toBeEnabled();
  await button.press('Enter');
}
const decisionsOn = async (server, { id }) =>
  (await server.records()).filter(({ kind, target }) => kind === 'gate.decided' && target.id === id);

test('an agent stops at a gate, a person approves in an open Inbox, the agent goes on, and the ledger verifies', async ({
  server,
  visit,
}) => {
  const page = await visit('approver', '/inbox');
  await expectLive(page);

  const agent = createAgent({ url: server.url, token: 'demo-agent' });
  const { id } = await agent.openCase({ module: 'support', title: 'A premium is wrong' });
  const changes = [{ target: 'Policy 17', before: { premium: '401.00' }, after: { premium: '410.00' } }];
  const gate = await agent.openGate(id, {
    packet: { title: 'Set the premium of policy 17', changes, ticket: 'OPS-9' },
  });
  const decision = agent.waitForDecision(gate.id);

  await page.getByRole('link', { name: 'Set the premium of policy 17' }).click();
  await expect(page.getByRole('table', { name: 'Policy 17' }).getByRole('cell')).toHaveText([
    '401.00',
    '410.00',
  ]);
  await expect(page.getByRole('region', { name: 'Ticket' })).toContainText('OPS-9');
  await expect(page.getByText('Hash checked in this browser')).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Approve and let Your agent go ahead' }).dblclick();

  expect((await decision).state).toBe('approved');
  await expect(page.getByText(`Approved: ${gate.id}`)).toBeVisible();
  await expect(page).not.toHaveURL(new RegExp(`${gate.id}$`));
  const mine = (await server.records()).filter(({ kind }) => kind === 'gate.decided').slice(-2);
  expect(mine.map(({ target }) => target.id === gate.id)).toEqual([false, true]);
  const input = await server.as('auditor').read('/control/ledger/export');
  expect(runCli(['ledger', 'verify', '-'], { input }).status).toBe(0);
});

test('two approvers at once give one decision, and a clear notice to the other', async ({
  server,
  visit,
}) => {
  const gate = await server.openGate();
  const pages = [await visit('approver', `/gates/${gate.id}`), await visit('approver2', `/gates/${gate.id}`)];
  // Neither request leaves until both have been made.
  const held = [];
  for (const page of pages) {
    await page.route(
      '**/decide',
      (route) => held.push(route) === 2 && Promise.all(held.map((each) => each.continue())),
    );
    await approve(page).click();
  }

  await expect.poll(() => decisionsOn(server, gate)).toHaveLength(1);
  const [{ actor }] = await decisionsOn(server, gate);
  const [winner, loser] = actor.id === 'approver' ? pages : pages.toReversed();
  for (const page of pages)
    await expect(page.getByText(/(Tomas Lindqvist|Amara Okafor) approved this/)).toBeVisible();
  await expect(loser.getByText('Your decision was not recorded')).toBeVisible();
  await expect(winner.getByText('Your decision was not recorded')).toBeHidden();
  await expect(approve(loser)).toBeHidden();
});

test('an item that someone else decides says so in place', async ({ server, visit }) => {
  const gate = await server.openGate({ packet: { title: 'Decided elsewhere' } });
  const page = await visit('approver', `/inbox?item=${gate.id}`);
  await expectLive(page);
  await expect(approve(page)).toBeVisible();
  await server.decide('approver2', gate, 'reject', 'Wrong policy');

  await expect(page.getByText('Amara Okafor rejected this')).toBeVisible();
  await expect(page.getByRole('link', { name: 'Decided elsewhere' })).toContainText('Settled');
  await expect(approve(page)).toBeHidden();
});

test('a packet altered on its way to the browser cannot be approved', async ({ server, visit }) => {
  const gate = await server.openGate({ packet: { title: 'Refund', amount: '9000.00' } });
  const packet = { title: 'Refund', amount: '9.00' };
  const altering = (fields) => ({
    before: (page) =>
      page.route(`**/api/v1/gates/${gate.id}`, (route) => route.fulfill({ json: { ...gate, ...fields } })),
  });

  const page = await visit('approver', `/gates/${gate.id}`, altering({ packet }));
  await expect(page.getByRole('alert')).toContainText('This is not what the server holds');
  await expect(approve(page)).toBeDisabled();
  await approve(page).click({ force: true });

  // A forger who mends the stated hash too gets past the page, and is stopped by the server.
  const artefact_hash = runCli(['hash', '-'], { input: JSON.stringify(packet) }).stdout.trim();
  const fooled = await visit('approver', `/gates/${gate.id}`, altering({ packet, artefact_hash }));
  await approve(fooled).click();
  await expect(fooled.getByRole('alert')).toContainText(
    'not what the server holds now, so nothing was decided',
  );
  expect(await decisionsOn(server, gate)).toEqual([]);
});

test('a lost reply is retried with the same key', async ({ server, visit }) => {
  const gate = await server.openGate();
  const page = await visit('approver', `/inbox?item=${gate.id}`);
  const keys = [];
  await page.route('**/decide', async (route) => {
    const response = await route.fetch();
    await (keys.push(route.request().headers()['idempotency-key']) === 1
      ? route.abort()
      : route.fulfill({ response }));
  });
  await approve(page).click();

  await expect(page.getByText(`Approved: ${gate.id}`)).toBeVisible();
  expect(keys).toEqual([keys[0], keys[0]]);
  expect(await decisionsOn(server, gate)).toHaveLength(1);
});

test('whoever cannot decide is told who can, before asking and by a 403', async ({ server, visit }) => {
  const own = await server
    .as('lead')
    .run(`/cases/${(await server.openCase()).id}/gates`, { packet: { title: 'My own' } });
  const requester = await visit('lead', `/gates/${own.id}`);
  await expect(
    requester.getByText(
      'You asked for this, so someone else has to decide it. Ask Amara Okafor or Tomas Lindqvist.',
    ),
  ).toBeVisible();
  await expect(approve(requester)).toBeDisabled();

  // The sign-in changes under an open page, so that it is the server which refuses.
  const page = await visit('approver', `/gates/${own.id}`);
  await expectLive(page);
  await page.route('**/api/v1/me', (route) => route.abort());
  await page.request.get(`${server.url}/inbox?as=engineer`);
  await approve(page).click();
  await expect(page.getByRole('alert')).toContainText(
    /needs the approver.*Ask Amara Okafor.*Tomas Lindqvist/,
  );
});

test('markup and hidden characters in what an agent writes stay text', async ({ server, visit }) => {
  const markup = '<img src=x onerror="throw 1"><b>bold</b>';
  const { id } = await server.openCase({ title: markup });
  await server.say(id, markup);
  const gate = await server.openGate(
    { packet: { title: markup, [markup]: [markup], why: 'Pay \u202e00.9\u200b' } },
    id,
  );

  for (const path of [`/cases/${id}`, '/cases', `/inbox?item=${gate.id}`]) {
    const main = (await visit('approver', path)).getByRole('main');
    await expect(main.getByText(markup).first()).toBeVisible();
    await expect(main.locator('img, b')).toHaveCount(0);
    if (path.startsWith('/inbox'))
      await expect(main.getByRole('region', { name: 'Why' })).toContainText('Pay U+202E00.9U+200B');
  }
});

test('by keyboard: ask for changes, read the revision as a diff, and approve it', async ({
  server,
  visit,
}) => {
  const gate = await server.openGate({ approvals_required: 2, packet: { title: 'Send 214 letters today' } });
  const page = await visit('approver', `/gates/${gate.id}`);
  await pressWhenLive(page.getByRole('button', { name: 'Ask for changes' }));
  await page.keyboard.type('Leave out the cancelled ones');
  await page.reload();
  await pressWhenLive(page.getByRole('button', { name: 'Ask for changes' }));
  await expect(page.getByRole('textbox', { name: 'Reason' })).toHaveValue('Leave out the cancelled ones');
  await page.keyboard.press('Control+Enter');
  await expect(page.getByText('Tomas Lindqvist asked for changes to this')).toBeVisible();

  const revised = await server
    .as('agent')
    .run(`/gates/${gate.id}/revise`, { row_version: 2, packet: { title: 'Send 208 letters today' } });
  await page.getByRole('link', { name: revised.id }).press('Enter');
  await expect(page.getByRole('deletion')).toHaveText('214');
  await expect(page.getByRole('insertion')).toHaveText('208');
  await expectAccessible(page);

  await expect(approve(page)).toBeEnabled();
  await page.keyboard.press('a');
  await expect(page.getByRole('button', { name: 'Approve and wait for a second approver' })).toBeFocused();
  expect(await decisionsOn(server, revised)).toEqual([]);
  await page.keyboard.press('Enter');
  await expect(page.getByText('You have approved this, and it needs another person')).toBeVisible();
});

test('a gate that expires while it is open on a phone loses its buttons', async ({ server, visit }) => {
  const gate = await server.openGate({ expires_in_s: 600, packet: { title: 'W'.repeat(200) } });
  const page = await visit('approver', `/inbox?item=${gate.id}`, { ...PHONE, colorScheme: 'dark' });
  await expect(approve(page)).toBeInViewport();
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);
  await server.advanceClock(601);
  await expect(page.getByText('can no longer be approved')).toBeVisible();
  await expect(approve(page)).toBeHidden();
});

test('an engineer answers a question in one click, and the agent hears it', async ({ server, visit }) => {
  const agent = createAgent({ url: server.url, token: 'demo-agent' });
  const question = await agent.ask((await server.openCase()).id, {
    text: 'Which policy is meant?',
    options: ['POL-1', 'POL-2'],
  });
  const page = await visit('engineer', '/inbox');
  await page.getByRole('link', { name: 'Which policy is meant?' }).click();
  await page.getByRole('button', { name: 'POL-2' }).click();
  expect((await agent.waitForAnswer(question)).answer.text).toBe('POL-2');
});
