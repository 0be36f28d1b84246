import { hashJson } from '#core/json/hash.ts';
import { onPolicyDatabase, settingShape, writeSteps } from '#server/change/writes/testing/proposals.ts';
import {
  expect,
  expectAccessible,
  expectLive,
  expectNoSidewaysScroll,
  PHONE,
  test,
} from './support/fixtures.ts';

const approve = (page) => page.getByRole('button', { name: /^Approve/ });
const lastDecision = (page) => page.getByRole('status', { name: 'Your last decision' });

test('three keys approve a write, and a line follows it through a stop to its commit', async ({
  server,
  visit,
}) => {
  const { propose } = await writeSteps(server);
  const write = await propose(settingShape('policies', 'holder'), { id: 1041, value: 'Ada Quist' });
  const stop = await server
    .as('admin')
    .run('/control/kill-switch', { scope: 'all', reason: 'Looking into a report' });
  const ids = (await server.as('approver').read('/inbox')).items.map(({ id }) => id);
  const page = await visit('approver', `/inbox?item=${ids[ids.indexOf(write.gate_id) - 1]}`);
  await expectLive(page);
  await expect(page.getByRole('article')).toBeVisible();

  await page.keyboard.press('j');
  await expect(page.getByRole('article').locator('header')).toContainText(
    new RegExp(`${write.gate_id}.* risk.*by the rule default/`),
  );
  await expect(approve(page)).toBeEnabled();
  await page.keyboard.press('a');
  await page.keyboard.press('Enter');
  await expect(lastDecision(page)).toHaveText(
    `Approved: ${write.gate_id} Held up. ${stop.id} is engaged: Looking into a report`,
  );
  await expectAccessible(page);

  await server
    .as('admin')
    .run(`/control/kill-switch/${stop.id}/release`, { row_version: stop.row_version, reason: 'All clear' });
  await expect(lastDecision(page)).toHaveText(`Approved: ${write.gate_id} Committed.`);
});

test('a write that rolls back says so on a phone, and waits in its approver’s Inbox', async ({
  server,
  visit,
}) => {
  const { propose } = await writeSteps(server);
  const write = await propose(settingShape('policies', 'holder'), { id: 1041, value: 'Ada Quist' });
  onPolicyDatabase(server.dataDir, "update policies set holder = 'Eilidh Grant' where id = 1041");
  const page = await visit('approver', `/inbox?item=${write.gate_id}`, PHONE);
  await expectLive(page);
  await approve(page).tap();
  await expect(lastDecision(page)).toContainText(/Rolled back\. .*policies \(id 1041\) has changed/);
  await expectNoSidewaysScroll(page);

  await page.getByRole('link', { name: 'All items' }).tap();
  const comeback = page.getByRole('link', { name: 'Approved, but did not land: Correct the record' });
  await comeback.tap();
  await expect(page.getByRole('article')).toContainText(`${write.id} was rolled back, and changed nothing`);
  await page.getByRole('button', { name: 'Dismiss' }).tap();
  await page.getByRole('link', { name: 'All items' }).tap();
  await expect(page.getByRole('list', { name: 'Waiting for you' })).toBeVisible();
  await expect(comeback).toBeHidden();

  const list = await visit('approver', `/gates?q=${write.gate_id}`);
  await expect(list.getByRole('row', { name: write.gate_id })).toContainText(
    /Approved, rolled back.* risk.*by default\//,
  );
});

test('the slower approver of a batch is told that the write they struck has run', async ({
  server,
  visit,
}) => {
  const [{ id }] = (await server.as('approver').read('/batches?state=open')).items;
  const { writes, row_version } = await server.as('approver').read(`/batches/${id}`);
  const page = await visit('approver', `/gates/batches/${id}`);
  await page.getByRole('checkbox', { name: `Strike ${writes[0].id}` }).check();
  const reason = page.getByRole('textbox', { name: 'Why the struck writes should not run' });
  await reason.fill('The schedule says 50.');
  await page.route('**/decide', async (route) => {
    await server.as('approver2').run(`/batches/${id}/decide`, {
      release: writes.map((write) => write.id),
      artefact_hash: hashJson(writes.map(({ packet_hash }) => packet_hash)),
      row_version,
    });
    await server.as('approver2').read(`/writes/${writes[0].id}?wait=50`);
    await route.continue();
  });
  await page.getByRole('button', { name: /^Strike 1, release/ }).click();

  await expect(page.getByText('Your decision was not recorded')).toBeVisible();
  await expect(page.getByRole('alert')).toContainText(`${writes[0].id}, which you did not release, has run.`);
  await expect(page.getByText(`${writes.length} of ${writes.length} writes committed.`)).toBeVisible();
  await expect(reason).toHaveValue('The schedule says 50.');
  await expectAccessible(page);
});

test('past gates name both approvers and the true cause, and are found by their agent', async ({
  server,
  visit,
}) => {
  const gate = await server.openGate({ approvals_required: 2, packet: { title: 'Needs two' } });
  await server.decide('approver2', (await server.decide('approver', gate)).body);
  const ended = await server.openGate({ packet: { title: 'Overtaken' } });
  await server.act(ended.case_id, 'cancel', { reason: 'Duplicate' });

  const page = await visit('auditor', '/gates?show=past&q=your+agent');
  await expect(page.getByRole('row', { name: /Needs two/ })).toContainText(/Tomas Lindqvist.*Amara Okafor/);
  await expect(page.getByRole('row', { name: /Overtaken/ })).toContainText('Withdrawn');
  await page.getByRole('link', { name: 'Overtaken' }).click();
  await expect(page.getByRole('article')).toContainText('Its case was cancelled.');
});

test('j goes on past the fiftieth row, and PageDown reads on in an item', async ({ server, visit }) => {
  const { id } = await server.openCase();
  const steps = Array.from({ length: 80 }, (_, index) => `Step ${index + 1} of the plan`);
  for (let count = 0; count < 52; count++)
    await server.openGate({ packet: { title: 'A long plan', steps } }, id);
  const { items } = await server.as('approver').read('/inbox?limit=100');
  const long = items.findIndex(({ title }, index) => index > 50 && title === 'A long plan');

  const page = await visit('approver', `/inbox?item=${items[49].id}`);
  await expect(page.locator(`ul a[href$="item=${items[long].id}"]`)).toBeAttached();
  for (const next of items.slice(50, long + 1)) {
    await page.keyboard.press('j');
    await expect(page.getByRole('article').getByText(next.id, { exact: true }).first()).toBeVisible();
  }
  await expect(page.getByText('Step 1 of the plan')).toBeInViewport();
  await page.keyboard.press('PageDown');
  await expect(page.getByText('Step 1 of the plan')).not.toBeInViewport();
  await page.keyboard.press('PageUp');
  await expect(page.getByText('Step 1 of the plan')).toBeInViewport();

  // A first read that lands after the hub has connected is repeated at once, so its rows are drawn during a read.
  await page.route('**/v1/gates', (route) => expectLive(page).then(() => route.continue()), { times: 1 });
  let reads = 0;
  page.on('requestfinished', (request) => request.url().endsWith('/v1/gates') && reads++);
  await page.goto(`${server.url}/gates`);
  await expect.poll(() => reads).toBeGreaterThan(1);
  const rows = page.locator('[data-row-link]');
  await rows.nth(48).focus();
  await page.keyboard.press('j');
  await expect(rows.nth(50)).toBeAttached();
  await page.keyboard.press('j');
  await expect(rows.nth(50)).toBeFocused();
});

test('a write that an exception let through names it, and links to it', async ({ server, visit }) => {
  const { caseId, propose, outcomeOf } = await writeSteps(server);
  const { id, row_version, artefact_hash } = await server.as('engineer').run('/control/exceptions', {
    rule: 'default/cover-edits',
    scope: 'case',
    target: caseId,
    reason: 'The customer is waiting on the phone',
    expires_at: new Date(Date.now() + 3_600_000).toISOString(),
  });
  await server
    .as('approver')
    .run(`/control/exceptions/${id}/decide`, { decision: 'approve', row_version, artefact_hash });
  const write = await outcomeOf(await propose('set-excess', { id: 10542, excess: '50.00' }));

  const page = await visit('auditor', `/gates/writes/${write.id}`);
  await expect(page.getByRole('status').filter({ hasText: 'Committed' })).toContainText(
    `Exception ${id} waived the rule default/cover-edits for this write.`,
  );
  await page.getByRole('link', { name: `Exception ${id}` }).click();
  await expect(page.getByText('The customer is waiting on the phone')).toBeVisible();
});
