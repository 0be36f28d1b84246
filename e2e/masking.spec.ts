import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { EMAIL, STAFF_SCHEMA } from '#server/change/masking/testing/staff-schema.ts';
import { expect, expectAccessible, expectNoSidewaysScroll, PHONE, test } from './support/fixtures.ts';

const button = (page, name) => page.getByRole('button', { name, exact: typeof name === 'string' });

test('an admin masks a column, an agent works with its handles, and an approver reveals them on the record', async ({
  server,
  visit,
}, { outputDir }) => {
  mkdirSync(outputDir, { recursive: true });
  const file = join(outputDir, 'staff.db');
  const database = new Database(file).exec(STAFF_SCHEMA.sqlite);
  await server.as('admin').run('/control/connectors', {
    id: 'hr',
    settings: { title: 'People', kind: 'sqlite', address: file, tables: ['staff', 'badges'] },
  });

  const admin = await visit('admin', '/control/connectors');
  const card = admin.getByRole('region', { name: 'People' });
  await button(card, 'Edit').click();
  await button(admin, 'Choose from the database').click();
  await button(admin, /columns of staff/).click();
  await admin.getByLabel('staff.email: Masked').selectOption('Personal');
  await admin.getByLabel('staff.salary: Masked').selectOption('Financial');
  await expect(admin.getByRole('list', { name: 'Masked columns' })).toContainText('staff.salary');
  await expectAccessible(admin);
  await button(admin, 'Save and probe').click();
  await expect(card).toContainText('staff.email (personal), staff.salary (financial)');

  const { id } = await server.openCase({ title: 'Amy was promised the same pay as Zed' });
  const agent = (path, body) => server.as('agent').run(`/cases/${id}/${path}`, { connector: 'hr', ...body });
  const [zed] = (await agent('reads', { sql: "SELECT salary FROM staff WHERE name = 'Zed'" })).value;
  const write = await agent('writes', {
    title: "Match Amy's pay to Zed's",
    why: 'It was agreed in May.',
    sql: `UPDATE staff SET salary = '${zed.salary}'` + " WHERE name = 'Amy'",
  });

  const approver = await visit('approver', `/gates/${write.gate_id}`, PHONE);
  const change = approver.getByRole('region', { name: 'The change' });
  await expect(approver.getByRole('region', { name: 'Look here' })).toContainText(
    'Masked values were not looked at',
  );
  await expect(change).not.toContainText(/40000|amy@/);
  await expectAccessible(approver);
  await expectNoSidewaysScroll(approver);
  await button(approver, /^Reveal \d+ values/).click();
  await approver.getByRole('dialog').getByLabel('Reason').fill('To check the amount.');
  await button(approver, 'Reveal and record').click();
  await expect(change).toContainText('40000 becomes 87654321');
  await expect(change).not.toContainText(EMAIL);
  await expect(approver.getByText('Masked values were not looked at')).toBeVisible();
  await button(approver, /^Approve and /).click();
  expect((await server.as('agent').read(`/writes/${write.id}?wait=50`)).state).toBe('committed');
  expect(database.prepare('SELECT salary FROM staff WHERE id = 2').pluck().get()).toBe(87654321);
  database.close();

  const engineer = await visit('engineer', `/cases/${id}`);
  await expect(engineer.getByText(/revealed \d+ masked values/)).toBeVisible();
  await expect(engineer.getByText('To check the amount.')).toBeVisible();
});
