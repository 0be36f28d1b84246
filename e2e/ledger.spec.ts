import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { rewritten, UNLOCK_LEDGER } from '#server/oversight/ledger/testing/tamper.ts';
import { expect, expectAccessible, test } from './support/fixtures.ts';

function tamper({ dataDir }, edit) {
  const database = new Database(join(dataDir, 'countersign.db'));
  database.exec(UNLOCK_LEDGER.sqlite.join(';'));
  database.transaction(edit).immediate(database);
  database.close();
}

async function verify(page, title, button) {
  const check = page.getByRole('region', { name: title });
  await check.getByRole('button', { name: button }).click();
  return check;
}
const verifyHere = (page) => verify(page, 'In this browser', 'Verify in this browser');

test('a record edited in the database is found at its position, and opened', async ({ server, visit }) => {
  const page = await visit('auditor', '/control/ledger');
  await expect(await verifyHere(page)).toContainText('The chain holds');
  await expectAccessible(page);

  tamper(server, (database) =>
    database.exec(`update ledger set line = replace(line, '"id":"system"', '"id":"admin"') where seq_no = 7`),
  );
  await expect(await verify(page, 'On the server', 'Verify on the server')).toContainText(
    'The chain breaks at record 7',
  );
  const here = await verifyHere(page);
  await expect(here).toContainText('Record 7 does not match its hash');
  await here.getByRole('link', { name: 'Open record 7' }).click();
  const record = page.getByRole('dialog', { name: 'Record 7' });
  await expect(record).toContainText('This record was changed after it was written');
  await expectAccessible(page);
  await record.getByRole('button', { name: 'Earlier' }).click();
  await expect(page.getByRole('dialog', { name: 'Record 6' })).toContainText('Hash checked in this browser');
});

test('an edited column is found from the browser, and the alarm lasts until a check passes', async ({
  server,
  visit,
}) => {
  const setActor = (id) =>
    tamper(server, (database) => database.exec(`update ledger set actor_id = '${id}' where seq_no = 7`));
  const page = await visit('auditor', '/control/ledger');
  setActor('admin');
  await expect(await verifyHere(page)).toContainText('The chain breaks at record 7');
  await page.reload();
  const banner = page.getByRole('alert', { name: 'Ledger alarm' });
  await expect(banner).toContainText('Record 7 differs from the columns');
  setActor('system');
  await expect(await verifyHere(page)).toContainText('The chain holds');
  await expect(banner).toBeHidden();
});

const TAMPERINGS = {
  'a cut tail': {
    alarm: 'the end of the ledger was cut off',
    finding: 'the checkpoint shows that the ledger once reached',
    edit: (database) => database.exec('delete from ledger where seq_no > 40'),
  },
  'a wholly rewritten chain': {
    alarm: 'the ledger was rewritten',
    finding: 'the chain was rewritten at or before it',
    edit(database) {
      const lines = database.prepare('select line from ledger order by seq_no').pluck().all();
      const update = database.prepare(
        'update ledger set line = :line, record_hash = :record_hash where seq_no = :seq_no',
      );
      for (const row of rewritten(lines, 1)) update.run(row);
      database.exec('delete from ledger_tree');
    },
  },
};

for (const [name, { alarm, finding, edit }] of Object.entries(TAMPERINGS)) {
  test(`${name} is caught by the remembered checkpoint`, async ({ server, visit }) => {
    const page = await visit('auditor', '/control/ledger');
    await expect(await verifyHere(page)).toContainText('This browser will remember it');
    tamper(server, edit);

    await page.goto(`${server.url}/control/people`);
    const banner = page.getByRole('alert', { name: 'Ledger alarm' });
    await expect(banner).toContainText(alarm);
    await banner.getByRole('link').click();
    await expect(await verifyHere(page)).toContainText(finding);

    await page.getByRole('button', { name: 'Forget…' }).click();
    await page.getByRole('button', { name: 'Save a copy and forget it' }).click();
    await expect(banner).toBeHidden();
    // Without the checkpoint, nothing in the chain itself gives it away.
    await expect(await verifyHere(page)).toContainText('The chain holds');
  });
}

test('a check can be cancelled, and kept files verify however they were saved', async ({ visit }) => {
  const page = await visit('auditor', '/control/ledger');
  await page.route('**/ledger/verify*', () => {});
  const onServer = await verify(page, 'On the server', 'Verify on the server');
  await onServer.getByRole('button', { name: 'Cancel' }).click();
  await expect(onServer.getByRole('button', { name: 'Verify on the server' })).toBeEnabled();

  async function saved(role, name) {
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole(role, { name }).click(),
    ]);
    return readFileSync(await download.path(), 'utf8');
  }
  const checkpoint = await saved('button', 'Download checkpoint');
  const key = await saved('button', 'Download key');
  const ledger = await saved('link', 'Download ledger');
  const asWindowsSavesIt = (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}\r\n`);
  const pick = (label, text) =>
    page
      .getByLabel(label)
      .setInputFiles({ name: 'kept.txt', mimeType: 'text/plain', buffer: asWindowsSavesIt(text) });
  const verifyFile = () => verify(page, 'A file that you kept', 'Verify the file');

  await pick('Ledger export', ledger);
  await pick('Checkpoint (optional)', checkpoint);
  await pick('Public key (optional)', key);
  await expect(await verifyFile()).toContainText('which this key signed');
  const { seq_no, record_hash } = JSON.parse(ledger.split('\n')[0]);
  await pick('Checkpoint (optional)', JSON.stringify({ ...JSON.parse(checkpoint), seq_no, record_hash }));
  await expect(await verifyFile()).toContainText('The checkpoint was not signed by this key');
  await pick('Ledger export', '');
  await expect(await verifyFile()).toContainText('the ledger is empty');
  await pick('Checkpoint (optional)', '{}');
  await expect(await verifyFile()).toContainText('kept.txt: A checkpoint needs a seq_no');
});

test('the audit tail follows a filter, and holds still under the pointer', async ({ server, visit }) => {
  const { id } = await server.openCase();
  const page = await visit('auditor', `/control/audit?case_id=${id}`);
  const messages = page.getByRole('link', { name: 'Message posted' });
  await expect(page.getByRole('link', { name: 'Case opened' })).toHaveCount(1);
  await server.say(id, 'First');
  await expect(messages).toHaveCount(1);
  await expectAccessible(page);

  await messages.hover();
  await server.say(id, 'Second');
  await expect(page.getByRole('button', { name: '1 new record' })).toBeVisible();
  await expect(messages).toHaveCount(1);
  await page.mouse.move(0, 0);
  await expect(messages).toHaveCount(2);

  await page.getByLabel('Kind').selectOption('Message posted');
  await expect(page).toHaveURL(/kind=message\.posted/);
  await expect(page.getByRole('link', { name: 'Case opened' })).toHaveCount(0);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'Export these records' }).click(),
  ]);
  expect(
    readFileSync(await download.path(), 'utf8')
      .trim()
      .split('\n'),
  ).toHaveLength(2);
});
