import { SUPPORT } from '#mock/studio/artefacts.ts';
import { serveChatCompletions } from '#mock/studio/model-endpoint.ts';
import { scriptedAnswer } from '#mock/studio/script.ts';
import { expect, expectAccessible, expectNoSidewaysScroll, PHONE, test as base } from './support/fixtures.ts';

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async model({}, use) {
    const requests = [];
    const { url, close } = await serveChatCompletions(
      (request) => (requests.push(request), scriptedAnswer(request)),
    );
    await use({ url, requests });
    await close();
  },
  serve: ({ model }, use) =>
    use({ env: { COUNTERSIGN_MODEL_URL: model.url, COUNTERSIGN_MODEL: 'named-model' } }),
});
const button = (page, name) => page.getByRole('button', { name });
const SOON = { timeout: 60_000 };

test('the runner works a request to its acceptance, and follows a publish and a rollback', async ({
  server,
  visit,
  model,
}) => {
  test.slow();
  const { as } = server;
  const decideItem = async (persona, id, fields) => {
    const { row_version, artefact_hash } = await as(persona).read(`/inbox/${id}`);
    await as(persona).run(`/inbox/${id}/decide`, { row_version, artefact_hash, ...fields });
  };
  async function request(title) {
    const { id } = await as('customer').run('/client/requests', {
      title,
      description: 'Please put it right.',
    });
    await decideItem('engineer', id, { decision: 'take', agent_id: 'runner-agent', case_type: 'data-fix' });
    return { requestId: id, id: (await as('engineer').read(`/inbox/${id}`)).case.id };
  }
  async function awaited(id) {
    const read = async () => (await as('engineer').read(`/cases/${id}`)).waiting_on;
    await expect.poll(read, SOON).toHaveLength(1);
    return (await read())[0].id;
  }
  const approver = await visit('approver', '/inbox');
  async function approve(caseId, name) {
    const id = await awaited(caseId);
    await approver.goto(`${server.url}/gates/${id}`);
    await expect(button(approver, name)).toBeVisible();
    await expectAccessible(approver);
    await button(approver, name).click();
    await expect.poll(async () => (await as('approver').read(`/gates/${id}`)).state).toBe('approved');
  }
  const promptOf = (id) =>
    model.requests.find(({ messages }) => messages[1].content.includes(`"id":"${id}"`)).messages[0].content;

  const { id, requestId } = await request('The premium on HM-1021 is too high');
  const engineer = await visit('engineer', `/cases/${id}`);
  await approve(id, 'Approve and take the route “data fix”');
  await awaited(id);
  await engineer.getByRole('textbox', { name: /answer/i }).fill('It should be 402.50');
  await button(engineer, 'Send answer').click();
  await expect(engineer.getByText('Solution review waits for a decision')).toBeVisible(SOON);
  await approve(id, /^Approve and let Runner agent/);
  await approve(id, /^Approve and update 1 row in policies/);
  await expect(engineer.getByText('Wrap up has all it needs')).toBeVisible(SOON);
  // The stream stays where its reader last worked, and a fresh look starts at its end.
  await engineer.reload();
  await expect(engineer.getByText('I have done all that my script covers.').last()).toBeVisible(SOON);
  await expect(engineer.getByText('named-model').last()).toBeVisible();
  await expectAccessible(engineer);
  await expect(engineer.getByText('Verified', { exact: true }).last()).toBeVisible();
  await as('engineer').run(`/cases/${id}/request/acceptance`, { done: 'The premium is 402.50.' });
  const customer = await visit('customer', `/client/requests/${requestId}/acceptance`, PHONE);
  await button(customer, 'Accept and close').click();
  await expect.poll(async () => (await as('engineer').read(`/cases/${id}`)).state).toBe('closed');

  const [{ id: profileId, row_version }] = (
    await as('engineer').read('/studio/artefacts?kind=agent_profile&key=support')
  ).items;
  const added = 'When the task mentions "crash", set route to "development".';
  await as('engineer').run(`/studio/artefacts/${profileId}`, {
    row_version,
    content: { ...SUPPORT, instructions: SUPPORT.instructions.toSpliced(1, 0, added) },
  });
  await engineer.goto(`${server.url}/studio/${profileId}?step=try`);
  await engineer.getByLabel('Task').fill('The page shows a crash.');
  await button(engineer, /^Try/).click();
  await engineer.getByRole('link', { name: 'Go to Evaluate' }).click();
  await button(engineer, 'Evaluate the draft').click();
  await approver.goto(`${server.url}/inbox`);
  await approver.getByText('Version 2 of the agent profile support').click();
  await button(approver, 'Approve version 2').click();
  const admin = await visit('admin', `/studio/${profileId}?step=publish`);
  await button(admin, 'Publish version 2').click();
  await expect(admin.getByText('Version 2 is in force')).toBeVisible();
  const second = await request('A crash on the renewal page');
  await server.decide(
    'approver',
    await as('approver').read(`/gates/${await awaited(second.id)}`),
    'reject',
    'It is only a slow page',
  );
  expect(promptOf(second.id)).toContain(added);

  await engineer.goto(`${server.url}/cases/${second.id}`);
  await engineer
    .getByRole('article')
    .filter({ hasText: 'It is only a slow page' })
    .getByRole('button', { name: 'Save as an eval case' })
    .click();
  await expect(engineer.getByLabel('Criterion')).toHaveValue(/It is only a slow page/);
  await expectAccessible(engineer);
  await button(engineer, 'Add it to the draft').click();
  await expect(engineer.getByRole('link', { name: /^Saved in/ })).toBeVisible();
  await engineer
    .getByRole('article')
    .filter({ hasText: 'propose_route' })
    .getByRole('button', { name: 'Save as an eval case' })
    .click();
  await engineer.getByLabel('What a good profile does').selectOption('It does not call propose_route');
  await button(engineer, 'Add it to the draft').click();
  await expect(engineer.getByRole('link', { name: /^Saved in/ })).toHaveCount(2);
  const [set] = (await as('engineer').read('/studio/artefacts?key=support-from-cases')).items;
  const { content } = (await as('engineer').read(`/studio/artefacts/${set.id}`)).draft;
  expect([
    content.cases.length,
    (await as('engineer').run('/studio/check', { kind: 'eval_set', content })).problems,
  ]).toEqual([2, []]);

  await admin.getByRole('radio', { name: 'History' }).check();
  await expect(admin.getByRole('table', { name: 'How its cases went' }).getByRole('row')).toHaveText([
    /^Version/,
    /^21100/,
    /^12000/,
  ]);
  await expectAccessible(admin);
  await button(admin.getByRole('region', { name: 'Version 1' }), 'Roll back to this').click();
  await admin.getByLabel('Reason').fill('Its route was rejected');
  await button(admin, 'Put version 1 back in force').click();
  await expect(admin.getByText('Version 1 in force')).toBeVisible();
  const third = await request('Another crash');
  await awaited(third.id);
  expect(promptOf(third.id)).not.toContain(added);

  const [past] = (await as('engineer').read('/cases?q=HM-1020')).items;
  const phone = await visit('engineer', `/cases/${past.id}`, PHONE);
  await expect(phone.getByText('Scripted model').last()).toBeVisible();
  await expectAccessible(phone);
  await expectNoSidewaysScroll(phone);
});
