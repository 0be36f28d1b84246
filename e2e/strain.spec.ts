import { once } from 'node:events';
import { createServer } from 'node:http';
import Database from 'better-sqlite3';
import { lastingShape, settingShape, writeSteps } from '#server/change/writes/testing/proposals.ts';
import {
  expect,
  expectAccessible,
  expectLive,
  expectNoSidewaysScroll,
  PHONE,
  test,
} from './support/fixtures.ts';

const notice = (page, text) => page.getByRole('status').filter({ hasText: text });

test("an admin sets a connector's limits, and a write that meets a lock says so and runs later", async ({
  server,
  visit,
}) => {
  const admin = await visit('admin', '/control/connectors');
  const card = admin.getByRole('region').filter({ hasText: 'policy-db' }).last();
  await expect(card).toContainText(
    'Up to 6 connections, with room for 500 calls to wait. Lock waits end after 3 s.',
  );
  await card.getByRole('button', { name: 'Edit' }).click();
  await admin.getByRole('spinbutton', { name: 'Connections at once' }).fill('4');
  const lockWait = admin.getByRole('spinbutton', { name: 'Lock wait in seconds' });
  await lockWait.fill('20');
  await lockWait.press('Enter');
  await expect(admin.getByText('must be shorter than the time-out')).toBeInViewport();
  await lockWait.fill('0.5');
  await lockWait.press('Enter');
  await expect(card).toContainText(
    'Up to 4 connections, with room for 500 calls to wait. Lock waits end after 0.5 s.',
  );

  const { propose, decideGate } = await writeSteps(server);
  const write = await propose(settingShape('policies', 'status'), { id: 1057, value: 'lapsed' });
  const page = await visit('approver', `/gates/writes/${write.id}`, PHONE);
  await expectLive(page);
  const application = new Database(`${server.dataDir}/targets/policies.db`).exec('begin immediate');
  await decideGate(write.gate_id);
  await expect(notice(page, 'Held up')).toContainText(
    'policy-db is busy: The database stayed locked for 500 ms.',
  );
  await expect(notice(page, 'Held up')).toContainText('It is tried again until its approval expires');
  await expectAccessible(page);
  await expectNoSidewaysScroll(page);

  application.close();
  await server.advanceClock(30);
  await expect(notice(page, 'Committed')).toBeVisible();
});

test('Control shows a write that a stop came too late for, until it ends', async ({ server, visit }) => {
  const letters = createServer();
  await once(letters.listen(0, '127.0.0.1'), 'listening');
  const address = `http://127.0.0.1:${letters.address().port}`;
  const settings = { title: 'Post room', kind: 'http', address, timeout_ms: 60_000 };
  const { row_version } = (await server.as('admin').read('/control/connectors')).items.find(
    ({ id }) => id === 'letters',
  );
  await server.as('admin').run('/control/connectors/letters', { row_version, settings });
  const { propose, decideGate } = await writeSteps(server);
  const write = await propose(
    lastingShape([{ method: 'POST', path: '/letters/1' }], { connector: 'letters' }),
  );
  const page = await visit('admin', '/control');
  await expectLive(page);

  const [[, response]] = await Promise.all([once(letters, 'request'), decideGate(write.gate_id)]);
  await server
    .as('engineer')
    .run('/control/kill-switch', { scope: 'all', reason: 'It writes to the wrong people.' });
  const stop = page.getByRole('article');
  await expect(stop.getByRole('heading')).toHaveText('Stop requested for all agents');
  await expect(stop.getByRole('listitem')).toContainText([write.id]);
  await expectAccessible(page);

  response.end();
  await expect(stop.getByRole('heading')).toHaveText('Stopped: all agents');
  await expect(stop.getByRole('listitem')).toHaveCount(0);
  letters.close();
});
