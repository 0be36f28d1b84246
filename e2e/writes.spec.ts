import { once } from 'node:events';
import { createServer } from 'node:http';
import Database from 'better-sqlite3';
import {
  lastingShape,
  onPolicyDatabase,
  settingShape,
  writeSteps,
} from '#server/change/writes/testing/proposals.ts';
import {
  expect,
  expectAccessible,
  expectLive,
  expectNoSidewaysScroll,
  PHONE,
  test,
} from './support/fixtures.ts';

const button = (page, name) => page.getByRole('button', { name, exact: true });
const notice = (page, text) => page.getByRole('status').filter({ hasText: text });

async function premiumGate(server) {
  const { items } = await server.as('approver').read('/gates?state=open');
  return items.find(({ title }) => title.startsWith('Correct three home premiums'));
}

test('approving the premium fix changes the database, its claim is verified, and a revert restores the rows', async ({
  server,
  visit,
}) => {
  const policies = () => onPolicyDatabase(server.dataDir, 'select * from policies');
  const original = policies();
  const gate = await premiumGate(server);
  const page = await visit('approver', `/gates/${gate.id}`);
  const rows = page.getByRole('table', { name: 'Update 3 rows in policies' });
  await expect(rows.getByRole('deletion')).toHaveText(['4125.00', '4125.00', '4125.00']);
  await expect(rows.getByRole('insertion')).toHaveText(['412.50', '412.50', '412.50']);
  await page.getByText('The SQL', { exact: true }).click();
  await page.getByText('The server’s checks: all 4 hold').click();
  await expect(page.getByRole('group', { name: 'The SQL' })).toContainText(
    'WHERE "id" IN (1040, 1043, 1046)',
  );
  await expect(page.getByRole('img', { name: 'Holds' })).toHaveCount(4);
  await expectAccessible(page);

  await page.keyboard.press('a');
  await expect(button(page, 'Approve and update 3 rows in policies')).toBeFocused();
  await expect(page.locator(':focus')).toBeEnabled();
  await page.keyboard.press('Enter');
  await expect(notice(page, 'Committed')).toContainText('3 rows changed in policy-db, exactly as shown.');
  expect(policies()).toEqual(
    original.map((row) => (row.premium === '4125.00' ? { ...row, premium: '412.50' } : row)),
  );

  const engineer = await visit('engineer', `/cases/${gate.case_id}`);
  await expect(engineer.getByText('Verified', { exact: true }).first()).toBeVisible();
  await button(engineer, 'Revert').click();
  await engineer.getByRole('textbox', { name: 'Reason' }).fill('Underwriting wants to rate them again.');
  await expectAccessible(engineer);
  await button(engineer, 'Send the revert to a gate').click();
  await expect(engineer.getByRole('heading', { name: /^Revert WR-/ })).toBeVisible();

  await notice(page, 'is under way').getByRole('link').last().click();
  await notice(page, 'At its gate').getByRole('link', { name: /^GT-/ }).click();
  await button(page, 'Approve and update 3 rows in policies').click();
  await expect(notice(page, 'Committed')).toContainText('exactly as shown');
  expect(policies()).toEqual(original);
});

test('a row that changed after it was shown rolls the write back, and is named, on a phone', async ({
  server,
  visit,
}) => {
  const page = await visit('approver', `/gates/${(await premiumGate(server)).id}`, PHONE);
  await expect(page.getByRole('table', { name: 'Update 3 rows in policies' })).toBeVisible();
  onPolicyDatabase(server.dataDir, "update policies set holder = 'Eilidh Grant' where id = 1043");
  await button(page, 'Approve and update 3 rows in policies').click();

  await expect(notice(page, 'Rolled back')).toContainText(
    'policies (id 1043) has changed: holder is "Eilidh Grant"',
  );
  expect(onPolicyDatabase(server.dataDir, "select id from policies where premium = '4125.00'")).toHaveLength(
    3,
  );
  await expectNoSidewaysScroll(page);
  await expectAccessible(page);
});

test('a batch is released without the struck write, and never with one that arrived unread', async ({
  server,
  visit,
}) => {
  const page = await visit('approver', '/gates/batches');
  await expectLive(page);
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Set the excess of one cover' }).click();
  await page
    .getByRole('region', { name: 'Look here' })
    .getByRole('button', { name: /^Strike WR-/ })
    .click();
  await expect(page.getByRole('listitem').filter({ hasText: '5000.00' }).getByRole('checkbox')).toBeChecked();
  await page
    .getByRole('textbox', { name: 'Why the struck writes should not run' })
    .fill('The schedule says 50.');

  await (await writeSteps(server)).propose('set-excess', { id: 10542, excess: '50.00' });
  await expect(notice(page, '1 more write joined this batch')).toBeVisible();
  await expect(button(page, 'Strike 1, release 3 and update 3 rows in covers')).toBeDisabled();
  await expectAccessible(page);
  await button(page, 'Show').click();
  await button(page, 'Strike 1, release 4 and update 4 rows in covers').click();

  await expect(page.getByText('Committed', { exact: true })).toHaveCount(4);
  const excesses = onPolicyDatabase(
    server.dataDir,
    'select excess from covers where id in (10422, 10452, 10482, 10512, 10542)',
  );
  expect(excesses.map(({ excess }) => excess)).toEqual(['50.00', '50.00', '75.00', '50.00', '50.00']);
});

test('a shape that is about to expire is extended by a second person, and then revoked', async ({
  visit,
}) => {
  const page = await visit('lead', '/gates/shapes');
  const row = page.getByRole('row', { name: /move-renewal/ });
  await expect(row).toContainText('Expires soon');
  await expectAccessible(page);
  await row.getByRole('link').click();
  await button(page, 'Extend').click();
  await page.getByRole('textbox', { name: 'More case types' }).fill(' Incident, ');
  await page.getByRole('textbox', { name: 'Reason' }).fill('The trial went well.');
  await expectAccessible(page);
  await button(page, 'Send the extension to a gate').click();

  const approver = await visit(
    'approver',
    `/gates/${await notice(page, 'An extension waits').getByRole('link').innerText()}`,
  );
  await expect(approver.getByRole('table', { name: 'Version 1 becomes version 2' })).toContainText(
    'general, data-fix, incident',
  );
  await expectAccessible(approver);
  await approver.getByRole('button', { name: /^Approve and allow this shape until/ }).click();

  await expect(page.getByText('In force')).toBeVisible();
  await button(page, 'Revoke').click();
  await page.getByRole('textbox', { name: 'Reason' }).fill('Renewals move to the new system.');
  await button(page, 'Revoke, and withdraw its waiting writes').click();
  await expect(page.getByText('This shape was revoked')).toBeVisible();
  await expectAccessible(page);
});

test('an effect that a crash interrupts comes to the Inbox, and a person settles it', async ({
  server,
  visit,
}) => {
  const silent = createServer().listen(0, '127.0.0.1').unref();
  await once(silent, 'listening');
  const settings = { title: 'Printer', kind: 'http', address: `http://127.0.0.1:${silent.address().port}` };
  await server.as('admin').run('/control/connectors', { id: 'printer', settings });
  const { propose, decideGate } = await writeSteps(server);
  const shape = lastingShape([{ method: 'POST', path: '/jobs', body: { copies: 208 } }], {
    connector: 'printer',
  });
  const write = await propose(shape, {}, { title: 'Print the renewal letters' });
  await Promise.all([once(silent, 'request'), decideGate(write.gate_id)]);
  await server.restart();
  silent.close();

  const page = await visit('approver', '/inbox');
  await page.getByRole('link', { name: /Print the renewal letters/ }).click();
  await expect(button(page, 'Run it again')).toBeDisabled();
  await button(page, 'Ask the target again').click();
  await expect(notice(page, 'The target still cannot settle it')).toBeVisible();
  await expectAccessible(page);
  await button(page, 'All of it landed').click();
  await page
    .getByRole('textbox', { name: 'What you found at the target' })
    .fill('The letters are in the tray.');
  await button(page, 'Record it as committed').click();
  await expect(button(page, 'Record it as committed')).toBeHidden();

  await page.goto(`${server.url}/gates/writes?show=landed`);
  await expect(page.getByRole('row', { name: /Print the renewal letters/ })).toContainText('Committed');
  await expectAccessible(page);
});

test("a stop during a busy agent's leased write rolls it back, and nothing starts after the stop's record", async ({
  server,
  visit,
}) => {
  const { items } = await server.as('admin').read('/control/connectors');
  const { row_version, settings } = items.find(({ id }) => id === 'policy-db');
  await server.as('admin').run('/control/connectors/policy-db', {
    row_version,
    settings: { ...settings, timeout_ms: 60_000, lock_wait_ms: 59_000 },
  });
  const { propose, decideGate, outcomeOf } = await writeSteps(server);
  const writes = [];
  for (const id of [1057, 1058, 1059])
    writes.push(await propose(settingShape('policies', 'status', { form: 'B' }), { id, value: 'lapsed' }));
  const lapsed = () =>
    onPolicyDatabase(server.dataDir, "select id from policies where status = 'lapsed' and id > 1056").map(
      ({ id }) => id,
    );
  const page = await visit('engineer', `/gates/writes/${writes[0].id}`);
  await expectLive(page);

  // Another program holds the target's lock, which keeps the first write running.
  const busy = new Database(`${server.dataDir}/targets/policies.db`).exec('begin immediate');
  for (const { gate_id } of writes) await decideGate(gate_id);
  await expect(notice(page, 'Running')).toBeVisible();
  await page.getByRole('button', { name: /^Stop/ }).click();
  await page.getByRole('textbox', { name: 'Reason' }).fill('It is lapsing the wrong policies.');
  await button(page, 'Stop all agents now').click();
  await expect(page.getByText('Stopped: all agents')).toBeVisible();
  await expect(notice(page, 'Rolled back')).toContainText('ended its lease');
  busy.close();
  await server.advanceClock(60);
  const kinds = (await server.records()).map(({ kind }) => kind);
  expect(kinds.slice(kinds.lastIndexOf('kill_switch.changed'))).not.toContain('write.started');
  expect(lapsed()).toEqual([]);

  const [stop] = (await server.as('admin').read('/control/kill-switch?engaged=true')).items;
  await server.as('admin').run(`/control/kill-switch/${stop.id}/release`, {
    row_version: stop.row_version,
    reason: 'Only the first was wrong.',
  });
  await Promise.all(writes.map(outcomeOf));
  expect(lapsed()).toEqual([1058, 1059]);
});
