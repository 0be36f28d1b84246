import { readFileSync } from 'node:fs';
import { expect, expectAccessible, expectLive, test } from './support/fixtures.ts';

const button = (page, name) => page.getByRole('button', { name });
const step = (page, name) =>
  page.getByRole('navigation', { name: 'From draft to published' }).getByRole('link', { name });
const editorOf = (page) => page.getByRole('textbox', { name: 'Draft' });

async function find(server, kind, key) {
  const { items } = await server.as('auditor').read(`/studio/artefacts?kind=${kind}&key=${key}`);
  return server.as('auditor').read(`/studio/artefacts/${items[0].id}`);
}

/** Pastes over all that is in the editor. */
async function write(page, content) {
  await page.getByRole('radio', { name: 'Edit' }).check();
  await editorOf(page).focus();
  await page.keyboard.press('ControlOrMeta+a');
  await editorOf(page).evaluate(
    (input, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', text);
      input.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
    },
    typeof content === 'string' ? content : JSON.stringify(content, null, 2),
  );
  await expect(button(page, 'Save draft')).toBeVisible();
}

async function evaluate(page) {
  await page.getByRole('link', { name: 'Go to Evaluate' }).click();
  await button(page, 'Evaluate the draft').click();
}

async function approveAndPublish(visit, { id, key }, version, added) {
  const approver = await visit('approver', '/inbox');
  await approver.getByText(new RegExp(`Version ${version} of the .* ${key}`)).click();
  await expect(approver.getByRole('group', { name: 'Differences' })).toContainText(added);
  await expect(approver.getByRole('table', { name: 'Results' })).toContainText('Pass');
  await expectAccessible(approver);
  await button(approver, `Approve version ${version}`).click();

  const admin = await visit('admin', `/studio/${id}?step=publish`);
  await button(admin, `Publish version ${version}`).click();
  await expect(admin.getByText(`Version ${version} is in force`)).toBeVisible();
  return admin;
}

async function rollBack(admin, version) {
  await admin.getByRole('radio', { name: 'History' }).check();
  await button(admin.getByRole('region', { name: `Version ${version}` }), 'Roll back to this').click();
  await admin.getByLabel('Reason').fill('It was too hasty');
  await expectAccessible(admin);
  await button(admin, `Put version ${version} back in force`).click();
  await expect(admin.getByText(`Version ${version} in force`)).toBeVisible();
}

test('a policy fails, is mended, approved and published, decides a write, and is rolled back', async ({
  server,
  visit,
}) => {
  test.slow();
  const policy = await find(server, 'policy', 'default');
  const { content, version } = policy.published;
  const withEffects = (effects) => ({
    ...content,
    rules: content.rules.map((rule) => ({ ...rule, effect: effects[rule.id] ?? rule.effect })),
  });
  const onCase = await server.openCase();
  const propose = (id) =>
    server.as('agent').run(`/cases/${onCase.id}/writes`, {
      title: `Raise the excess of ${id}`,
      why: 'Agreed',
      shape: 'set-excess',
      parameters: { id, excess: '400.00' },
    });
  expect((await propose(10581)).state).toBe('held');

  const page = await visit('engineer', '/studio');
  await expectAccessible(page);
  await page.getByRole('link', { name: policy.title, exact: true }).click();
  await write(page, withEffects({ 'cover-edits': 'deny', 'keep-policies': 'gate' }));
  await page.getByLabel('Tables').fill('covers');
  await button(page, 'Save and try').click();
  await expect(page.getByRole('region', { name: 'With this version' })).toContainText('Refused');
  await expect(page.getByRole('listitem').filter({ hasText: 'Raise the excess of 10581' })).toContainText(
    'Held in a batch',
  );
  await expectAccessible(page);
  await evaluate(page);
  await expect(page.getByText('Failed, with 2 regressions')).toBeVisible();
  await expect(page.getByRole('table', { name: 'Results' }).getByRole('row').nth(1)).toContainText(
    'Regression',
  );
  await expectAccessible(page);

  await write(page, withEffects({ 'cover-edits': 'gate' }));
  await step(page, 'Try').click();
  await button(page, 'Save and try').click();
  await evaluate(page);
  await expect(step(page, 'Approve')).toContainText('Waiting');

  const admin = await approveAndPublish(visit, policy, version + 1, '"effect": "hold"');
  expect((await propose(10591)).state).toBe('gated');
  await rollBack(admin, version);
  expect((await propose(10601)).state).toBe('held');
});

test('a profile makes the same round, and agents fetch what is in force', async ({ server, visit }) => {
  test.slow();
  const profile = await find(server, 'agent_profile', 'support-triage');
  const { content } = profile.published;
  const rule = 'When the task mentions "price", set route to "data_fix".';
  const withRuleAt = (position, text) => ({
    ...content,
    instructions: content.instructions.toSpliced(position, 0, text),
  });
  const fetched = async () =>
    (await server.as('agent').read('/profiles/support-triage')).profile.instructions;

  const page = await visit('engineer', `/studio/${profile.id}?step=try`);
  await write(page, withRuleAt(1, 'Always set route to "data_fix".'));
  await page.getByLabel('Task').fill('The price of HM-1004 is wrong.');
  await button(page, 'Save and try').click();
  await expect(page.getByRole('log', { name: 'Transcript' })).toContainText('no other instruction applies');
  await expect(page.getByText('Scripted stand-in, not a language model')).toBeVisible();
  await evaluate(page);
  await expect(page.getByText('Failed, with 2 regressions')).toBeVisible();

  await write(page, withRuleAt(3, rule));
  await step(page, 'Try').click();
  await button(page, 'Save and try').click();
  await expect(page.getByRole('log', { name: 'Transcript' })).toContainText('the task mentions “price”');
  await expectAccessible(page);
  await evaluate(page);

  const admin = await approveAndPublish(visit, profile, profile.draft.version, 'price');
  expect(await fetched()).toContain(rule);
  await rollBack(admin, profile.published.version);
  await admin.getByRole('radio', { name: 'Overview' }).check();
  await expect(admin.getByRole('row', { name: 'Your agent' })).toContainText('no longer in force');
  await expectAccessible(admin);
  expect(await fetched()).toEqual(content.instructions);
});

test('the editor loads on demand, completes, shows errors, and keeps an edit through a reload and a conflict', async ({
  server,
  visit,
}) => {
  test.slow();
  const { id, row_version, published } = await find(server, 'policy', 'default');
  const asked = [];
  const page = await visit('engineer', `/studio/${id}`, {
    before: (opened) => opened.on('request', (request) => asked.push(request.url())),
  });
  await expect(page.getByText('Reading changes nothing.')).toBeVisible();
  expect(asked.filter((url) => /json-editor|monaco/.test(url))).toEqual([]);

  await write(page, '{"rules": [{"effect": }]}');
  for (let count = 0; count < 3; count++) await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('Control+Space');
  await expect(page.getByRole('listbox', { name: 'Suggest' })).toContainText('"hold"');
  await page.keyboard.press('Escape');
  const problems = page.getByRole('group', { name: 'Problems' });
  await expect(problems).toContainText('Not JSON');
  await write(page, {
    ...published.content,
    description: 'Mine',
    rules: [{ ...published.content.rules[0], when: 'rowz > 1' }],
  });
  await expect(problems).toContainText('Rules › #1 › When is not a valid expression');

  await page.reload();
  await expectLive(page);
  await expect(problems).toContainText('rowz');
  await server.as('lead').run(`/studio/artefacts/${id}`, {
    row_version,
    content: { ...published.content, description: 'Theirs' },
  });
  await button(page, 'Merge it into my draft').click();
  const conflict = page.getByRole('region', { name: 'Draft: conflict 1 of 1' });
  await expect(conflict.getByRole('group', { name: 'Theirs' })).toContainText('"Theirs"');
  await expect(conflict.getByRole('group', { name: 'Mine' })).toContainText('"Mine"');
  await button(conflict, 'Keep mine').click();
  await expectAccessible(page);
  await button(page, 'Put the result in my draft').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.keyboard.press('ControlOrMeta+s');
  await expect(button(page, 'Saved')).toBeVisible();
  expect((await find(server, 'policy', 'default')).draft.content.description).toBe('Mine');
});

test('two tabs keep their own fast typing, and their edits merge', async ({ server, visit }) => {
  const { id, published } = await find(server, 'skill_manifest', 'check-covers');
  const first = await visit('engineer', `/studio/${id}?view=edit`);
  const second = await first.context().newPage();
  await second.goto(first.url());

  // A slow processor lets keys arrive faster than the page draws them.
  const session = await first.context().newCDPSession(first);
  const title = 'The quick brown fox jumps over the lazy dog 0123456789';
  await write(first, JSON.stringify({ ...published.content, title: '' }, null, 2));
  const line = Object.keys(published.content).indexOf('title') + 1;
  for (const key of ['ControlOrMeta+Home', ...Array(line).fill('ArrowDown'), 'End', 'ArrowLeft', 'ArrowLeft'])
    await first.keyboard.press(key);
  await session.send('Emulation.setCPUThrottlingRate', { rate: 3 });
  await first.keyboard.type(title);
  await session.send('Emulation.setCPUThrottlingRate', { rate: 1 });

  const inputs = [
    ...published.content.inputs,
    { name: 'broker', type: 'string', description: 'Who asks', example: 'Alder' },
  ];
  await write(second, { ...published.content, inputs });
  await step(second, /Try/).click();
  await second.getByLabel('Broker').fill('Kestrel');
  await button(second, 'Save and try').click();
  await expect(second.getByRole('link', { name: 'Go to Evaluate' })).toBeVisible();
  const { try_id } = (await find(server, 'skill_manifest', 'check-covers')).draft;
  expect((await server.as('auditor').read(`/studio/runs/${try_id}`)).input).toMatchObject({
    broker: 'Kestrel',
  });

  await first.reload();
  await button(first, 'Merge it into my draft').click();
  await button(first, 'Save draft').click();
  await expect(button(first, 'Saved')).toBeVisible();
  expect((await find(server, 'skill_manifest', 'check-covers')).draft.content).toMatchObject({
    title,
    inputs,
  });
});

test('a first eval set starts from a try, takes imported cases, and exports them', async ({
  server,
  visit,
}) => {
  test.slow();
  const { id } = await find(server, 'module_manifest', 'development');
  const page = await visit('engineer', `/studio/${id}`);
  await expect(page.getByRole('list', { name: 'Stages' })).toContainText('Start');
  await button(page, 'Try the version in force').click();
  await expect(page.getByText('every stage can be reached')).toBeVisible();
  await expectAccessible(page);
  await step(page, 'Evaluate').click();
  await button(page, 'New eval set').click();
  await page.getByLabel('Name').fill(' Development Journeys ');
  await expectAccessible(page);
  await button(page, 'Create the draft').click();

  const defect = {
    id: 'defect',
    input: { case_type: 'defect' },
    oracle: { claim_policy: { requires: ['test_run'] } },
  };
  const choose = (text) =>
    page
      .getByLabel('File')
      .setInputFiles({ name: 'cases.jsonl', mimeType: 'text/plain', buffer: Buffer.from(text) });
  await button(page, 'Import cases').click();
  await choose(`${JSON.stringify(defect)}\n{oops}`);
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('line 2');
  await choose(`\uFEFF${JSON.stringify(defect)}\r\n\r\n`);
  await button(page, 'Import 1 case').click();
  await button(page, 'Save and try').click();
  await evaluate(page);
  await expect(page.getByText('2 of 2 cases passed')).toBeVisible();

  const saving = page.waitForEvent('download');
  await button(page, 'More actions').click();
  await page.getByRole('menuitem', { name: 'JSON Lines' }).click();
  const file = await saving;
  expect(file.suggestedFilename()).toBe('development-journeys.jsonl');
  expect(JSON.parse(readFileSync(await file.path(), 'utf8').split('\n')[1])).toEqual(defect);
});
