import { EventEmitter, once } from 'node:events';
import { expect, it, onTestFinished, vi } from 'vitest';
import { SqlConnector } from '#connectors/sql/sql-connector.ts';
import { settingShape } from '#server/change/writes/testing/proposals.ts';
import { startWriteServer } from '#server/change/writes/testing/write-server.ts';

it('gives a repeat the first response, even if its own preparation then fails', async () => {
  const { as, caseId } = await startWriteServer();
  const copies = new EventEmitter();
  const dryRun = vi.spyOn(SqlConnector.prototype, 'dryRun').mockImplementationOnce(async () => {
    copies.emit('slow one preparing');
    await once(copies, 'quick one answered');
    throw new Error('Too late.');
  });
  onTestFinished(() => dryRun.mockRestore());
  const shape = settingShape('policies', 'holder');
  const body = { title: 'Rename', why: 'Married.', shape, parameters: { id: 1001, value: 'Imani Grant' } };
  const send = () => as('agent').post(`/cases/${caseId}/writes`, body, { key: 'one intent' });

  const slow = send();
  await once(copies, 'slow one preparing');
  const quick = await send();
  copies.emit('quick one answered');
  expect(await slow).toMatchObject({ status: 201, body: quick.body });
});
