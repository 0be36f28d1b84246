import { readFileSync } from 'node:fs';
import { runCli } from '#cli/testing/run-cli.ts';
import { requestSteps } from '#server/outcome/requests/testing/requests.ts';
import {
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  PHONE,
  saveFrom,
  test,
} from './support/fixtures.ts';

const button = (page, name) => page.getByRole('button', { name });
const statusOf = (page) => page.getByRole('status', { name: 'Status' });
const file = (name, buffer) => ({ name, mimeType: 'image/png', buffer: Buffer.from(buffer) });

async function expectFitForAPhone(page) {
  await expectAccessible(page);
  await expectNoSidewaysScroll(page);
  expect(await page.getByRole('main').innerText()).not.toMatch(
    /\b(gate|hash|ledger|packet|claim|verdict)\b/i,
  );
}

async function attach(page, ...files) {
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, 'Attach files').click(),
  ]);
  await chooser.setFiles(files);
}

test('a draft keeps its words and files through a reload, and is one request however it is sent', async ({
  server,
  visit,
}) => {
  const title = `Wrong ${'premium'.repeat(12)}`;
  const page = await visit('customer3', '/client', PHONE);
  await expect(page.getByRole('region', { name: 'Finished' })).toBeVisible();
  await expectFitForAPhone(page);
  await page.getByRole('link', { name: 'New request' }).click();
  await page.getByRole('radio', { name: 'Change a setting' }).check();
  await page.getByLabel('In a few words').fill(title);
  await page.getByLabel('Tell us more').fill('Ring me on 020 7946 0142. <b>Soon</b>');

  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route('**/client/attachments*', (route) => held.then(() => route.continue()));
  await attach(
    page,
    file('notes.txt', 'What pat@alder.example saw'),
    file('photo.png', `\x7fELF\x02\x01\x01${'\0'.repeat(80)}`),
  );
  await expect(page.getByRole('progressbar', { name: 'Uploading notes.txt' })).toBeVisible();
  await expect(button(page, 'Send request')).toBeDisabled();
  release();
  await expect(page.getByRole('alert')).toContainText('photo.png is not a picture');
  await expectFitForAPhone(page);

  await page.reload();
  await expect(page.getByLabel('In a few words')).toHaveValue(title);
  await expect(page.getByRole('list', { name: 'Attached files' })).toContainText('notes.txt');

  await page.route('**/client/requests', (route) => route.fetch().then(() => route.abort()));
  await button(page, 'Send request').click();
  await expect(page.getByRole('alert')).toContainText('The server did not answer');
  await page.unroute('**/client/requests');
  await page.reload();
  await button(page, 'Send request').click();

  await expect(statusOf(page)).toHaveText('Received');
  await expect(page.getByRole('log')).toContainText('Ring me on 020 7946 0142. <b>Soon</b>');
  const [saved] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'notes.txt' }).click(),
  ]);
  expect([saved.suggestedFilename(), readFileSync(await saved.path(), 'utf8')]).toEqual([
    'notes.txt',
    'What pat@alder.example saw',
  ]);
  await expectFitForAPhone(page);
  const { items } = await server.as('engineer').read('/cases?customer_id=marlow&module=configuration');
  expect(items.filter((each) => each.title === title)).toMatchObject([
    { description: expect.stringMatching(/^Ring me on {phone-\d+}/) },
  ]);
});

test('staff choose who reads what, and a question goes to the customer and back', async ({
  server,
  visit,
}) => {
  const request = await requestSteps(server);
  await request.take({ agent_id: 'agent' });
  const customer = await visit('customer', request.path, { ...PHONE, colorScheme: 'dark' });
  const engineer = await visit('engineer', `/cases/${request.caseId}`);

  await engineer.getByRole('textbox', { name: 'Note' }).fill('They always complain');
  await engineer.getByRole('radio', { name: 'Reply to customer' }).check();
  await expect(engineer.getByRole('textbox', { name: 'Reply' })).toBeEmpty();
  await engineer.getByRole('textbox', { name: 'Reply' }).fill('We are looking into it.');
  await button(engineer, 'Send to the customer').click();
  await engineer.getByRole('radio', { name: 'Internal note' }).check();
  await button(engineer, 'Add note').click();
  await expect(engineer.getByRole('article').last()).toContainText('They always complain');
  await server.as('agent').run(`/cases/${request.caseId}/stage`, { stage: 'diagnose' });

  const progress = customer.getByRole('region', { name: 'Progress' });
  await expect(
    progress.getByRole('listitem').filter({ has: customer.getByRole('img', { name: 'In progress' }) }),
  ).toHaveText('We are finding the cause');
  await expect(progress).toContainText('We expect to finish by');
  await expect(customer.getByRole('log')).toContainText('We are looking into it.');
  await expect(customer.getByText('always complain')).toHaveCount(0);
  await button(engineer, 'Their view').click();
  await expect(engineer.getByRole('dialog').getByRole('log')).toHaveText(
    await customer.getByRole('log').textContent(),
  );
  await expectAccessible(engineer);
  await engineer.keyboard.press('Escape');

  const question = { kind: 'question', payload: { text: 'Policy id?', options: ['HM-1040', 'HM-1043'] } };
  const { question_id } = await server.as('agent').run(`/cases/${request.caseId}/messages`, question);
  await button(engineer, 'Ask the customer…').click();
  await engineer.getByRole('textbox', { name: 'Question' }).fill('Which policy is it?');
  await expectAccessible(engineer);
  await engineer.getByRole('dialog').getByRole('button', { name: 'Send to the customer' }).click();
  await expect(customer.getByRole('region', { name: 'We have a question' })).toContainText(
    'Which policy is it?',
  );
  await expectFitForAPhone(customer);
  await button(customer, 'HM-1040').click();
  expect((await server.as('agent').read(`/questions/${question_id}?wait=30`)).answer.text).toBe('HM-1040');
  await expect(statusOf(customer)).toHaveText('In progress');
});

test('work is returned to its owner, then accepted, with a receipt to print', async ({ server, visit }) => {
  const request = await requestSteps(server);
  await request.take();
  await request.ask('We changed it.');
  const engineer = await visit('engineer', '/inbox');
  const page = await visit('customer', '/client', PHONE);
  await page
    .getByRole('region', { name: 'Needs you' })
    .getByRole('link', { name: /The premium is wrong/ })
    .click();
  await expect(page.getByRole('region', { name: 'What was not checked' })).toContainText(
    'Nobody has checked',
  );
  await expectFitForAPhone(page);
  await expect(button(page, 'Something is still wrong')).toBeEnabled();
  await button(page, 'Something is still wrong').press('Enter');
  await page.keyboard.type('The letter still shows the old one.');
  await button(page, 'Send it back').click();
  await expect(page.getByText('we are looking at it again')).toBeVisible();

  await engineer.getByRole('link', { name: /Returned: The premium is wrong/ }).click();
  await expect(engineer.getByRole('log')).toContainText('The letter still shows the old one.');
  await expectAccessible(engineer);
  await request.ask('We sent a new letter.');
  await expect(page.getByText('We sent a new letter.')).toBeVisible();
  await request.ask('We sent two new letters.');
  await expect(page.getByText('We sent two new letters.')).toBeVisible();
  await expect(button(page, 'Accept and close')).toBeDisabled();
  await button(page, 'I have read it again').click();
  await button(page, 'Accept and close').click();

  await expect(page.getByRole('region', { name: 'Receipt' })).toBeVisible();
  const { hashes, record_hash } = (await server.records()).findLast(
    ({ kind }) => kind === 'acceptance.decided',
  );
  await expectFitForAPhone(page);
  const [proof, key] = [
    await saveFrom(button(page, 'Download proof')),
    await saveFrom(button(page, 'Download key')),
  ];
  expect(runCli(['proof', 'verify', proof, '--key', key]).stdout).toContain('Done: We sent two new letters.');
  await page.emulateMedia({ media: 'print' });
  for (const text of ['We sent two new letters.', hashes.artefact, record_hash])
    await expect(page.getByText(text)).toBeVisible();
  await expect(page.getByRole('main').getByRole('button')).toHaveCount(0);
  expect((await server.as('engineer').read(`/cases/${request.caseId}`)).state).toBe('closed');

  await server.act(request.caseId, 'reopen', { reason: 'It broke again' });
  await expect(page.getByText('We reopened this request after you accepted it')).toBeVisible();
  await expect(page.getByText('Accepted. Thank you.')).toHaveCount(0);
});

test('what a customer has begun outlasts every change of the request, and is sent once', async ({
  server,
  visit,
}) => {
  const request = await requestSteps(server);
  await request.assign();
  const ask = async () => {
    const question = { kind: 'question', payload: { text: 'Which policy?' } };
    const { question_id } = await server.as('agent').run(`/cases/${request.caseId}/messages`, question);
    await server
      .as('engineer')
      .run(`/cases/${request.caseId}/request/replies`, { question_id, text: 'Which?' });
    return question_id;
  };
  const page = await visit('customer', request.path, PHONE);
  const [message, answer] = [page.getByLabel('Write to us'), page.getByLabel('Your answer')];

  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route('**/client/attachments*', (route) => held.then(() => route.continue()));
  await attach(page, file('letter.txt', 'The letter'));
  await message.fill('Here is the letter');
  const question_id = await ask();
  await expect(statusOf(page)).toHaveText('Needs your answer');
  await expect(message).toBeFocused();
  release();
  await expect(page.getByRole('list', { name: 'Attached files' })).toContainText('letter.txt');

  await answer.fill('The one for the barn');
  const given = { kind: 'answer', payload: { question_id, text: 'HM-1040' } };
  await server.as('engineer').run(`/cases/${request.caseId}/messages`, given);
  const leftOver = page.getByRole('region', { name: 'We had a question' });
  await expect(leftOver).toContainText('This has not been sent');
  await expect(answer).toBeFocused();
  await expectFitForAPhone(page);

  // The reply is lost, and the page hears nothing of the message either.
  const before = await request.seen();
  await page.route(`**/api/v1${request.path}`, (route) => route.fulfill({ json: before }));
  await page.route('**/messages', (route) => route.fetch().then(() => route.abort()));
  await button(leftOver, 'Send message').click();
  await expect(page.getByRole('alert')).toContainText('The server did not answer');
  await page.unroute('**/messages');
  await page.reload();
  await button(leftOver, 'Send message').click();
  await expect(leftOver).toHaveCount(0);
  await page.unroute(`**/api/v1${request.path}`);
  expect((await request.seen()).conversation.filter(({ text }) => text.includes('barn'))).toHaveLength(1);

  await page.reload();
  await server.act(request.caseId, 'close');
  await button(page, 'Put it in a new request').click();
  const description = page.getByLabel('Tell us more');
  await expect(description).toHaveValue('Here is the letter');
  await expect(page.getByRole('list', { name: 'Attached files' })).toContainText('letter.txt');

  const otherTab = await page.context().newPage();
  await otherTab.goto(page.url());
  await otherTab.getByLabel('Tell us more').fill('Something else');
  await page.reload();
  await expect(description).toHaveValue('Here is the letter');

  await description.press('Control+a');
  await page.keyboard.insertText('x'.repeat(8120));
  await expect(page.getByText(/120 characters/)).toBeVisible();
  await description.fill('Here is the letter');
  await button(page, 'Send request').click();
  await expect(page.getByRole('log')).toContainText('letter.txt');
});

test('a summary that was altered on its way cannot be accepted', async ({ server, visit }) => {
  const request = await requestSteps(server);
  await request.ask();
  const alter = (page) =>
    page.route('**/api/v1/**/acceptance', async (route) => {
      const json = await (await route.fetch()).json();
      await route.fulfill({ json: { ...json, summary: { ...json.summary, done: 'We refunded you.' } } });
    });
  const page = await visit('customer', `${request.path}/acceptance`, { before: alter });
  await expect(page.getByRole('alert')).toContainText('does not match our records');
  await expect(button(page, 'Accept and close')).toHaveCount(0);
});

test('the client area loads no staff workspace, and keeps other organisations out', async ({
  server,
  visit,
}) => {
  const request = await requestSteps(server);
  const scripts = [];
  const calls = new Set();
  const record = (page) =>
    page.on('response', (response) => {
      const { pathname } = new URL(response.url());
      if (pathname.endsWith('.js')) scripts.push(response.text());
      if (pathname.includes('/api/v1/')) calls.add(pathname.split('/')[4]);
    });
  const page = await visit('customer2', '/client', { before: record });
  await page.getByRole('link', { name: 'New request' }).click();
  await page.getByRole('link', { name: 'My requests' }).click();
  await page.getByRole('link', { name: /Add breakdown cover/ }).click();
  await expect(statusOf(page)).toHaveText('Received');

  const code = (await Promise.all(scripts)).join('');
  expect(code).toContain('What do you need?');
  const staffWords = [
    'Nothing is waiting for you',
    'About this case',
    'Hash checked in this browser',
    'About this paper',
    'From draft to published',
    'Export CSV',
    'Verify on the server',
    'Stop agents',
    'Search or jump to',
  ];
  expect(staffWords.filter((words) => code.includes(words))).toEqual([]);
  expect([...calls].sort()).toEqual(['client', 'me', 'mock', 'readiness']);

  await page.goto(server.url + request.path);
  await expect(page.getByRole('alert')).toContainText('Not found');
  await page.goto(`${server.url}/cases/${request.caseId}`);
  await expect(page.getByRole('heading', { name: 'My requests' })).toBeVisible();
});
