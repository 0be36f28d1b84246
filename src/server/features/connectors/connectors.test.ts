import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { settingShape } from '../writes/testing/proposals.ts';
import { startWriteServer } from '../writes/testing/write-server.ts';

it('refuses settings that would store a secret, read any variable or reach its own store', async () => {
  const { as, dataDir } = await startWriteServer();
  const ownFile = readdirSync(dataDir, { withFileTypes: true }).find((entry) => entry.isFile());
  const refusals = [
    [{ kind: 'postgres', address: 'postgresql://me:pw@db/x' }, '/settings/address'],
    [{ kind: 'postgres', address_env: 'DATABASE_URL' }, '/settings/address_env'],
    [{ kind: 'http', address: 'http://me:pw@service.example' }, '/settings/address'],
    [{ kind: 'http' }, '/settings/address'],
    [{ kind: 'sqlite', address: 'relative.db' }, '/settings/address'],
    ...(ownFile
      ? [[{ kind: 'sqlite', address: `${dataDir}/targets/../${ownFile.name}` }, '/settings/address']]
      : []),
  ];
  for (const [settings, pointer] of refusals) {
    const { body } = await as('admin').post('/control/connectors', {
      id: 'new',
      settings: { title: 'New', ...settings },
    });
    expect(body.errors).toMatchObject([{ pointer }]);
  }
});

it('probes, drops capability rows, and runs no write on a target that it was not shown for', async () => {
  const { as, dataDir, propose, decideGate, outcomeOf } = await startWriteServer();
  const path = '/control/connectors/policy-db';
  const whatIf = () =>
    as('auditor').run('/control/policies/what-if', {
      connector: 'policy-db',
      operations: ['update'],
      tables: ['policies'],
    });
  const write = await propose(settingShape('policies', 'premium'), { id: 1040, value: '1.00' });
  expect((await as('admin').run(`${path}/probe`, {})).probe.status).toBe('direct');
  expect(await whatIf()).toMatchObject({ effect: 'gate', rule: { policy: 'default', id: 'policy-edits' } });

  const settings = {
    title: 'Moved',
    kind: 'sqlite',
    address: `${dataDir}/targets/other.db`,
    operations: ['read'],
  };
  await as('admin').run(path, { row_version: 1, settings });
  expect((await as('admin').run(`${path}/probe`, {})).probe.status).toBe('unreachable');
  expect(await whatIf()).toMatchObject({ effect: 'deny', stage: 'capability' });
  await decideGate(write.gate_id);
  expect(await outcomeOf(write)).toMatchObject({
    state: 'refused',
    reason: 'policy-db now points at another system.',
  });
});
