import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, it } from 'vitest';
import { databaseOf, scratchFolder } from '#server/testing/test-server.ts';
import { settingShape } from '../writes/testing/proposals.ts';
import { startWriteServer } from '../writes/testing/write-server.ts';

it('refuses settings that would store a secret, read any variable or reach its own store', async () => {
  const { as, dataDir } = await startWriteServer();
  const ownFile = readdirSync(dataDir, { withFileTypes: true }).find((entry) => entry.isFile());
  const refusals = [
    [{ kind: 'mcp', address: 'run-server --token secret' }, '/settings/address'],
    [{ kind: 'postgres', address: "psql 'postgresql://me:pw@db/x'" }, '/settings/address'],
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

it('refuses its own database through a variable, or by any other way to it', async () => {
  const dataDir = scratchFolder();
  const url = await databaseOf(dataDir);
  const copy = join(scratchFolder(), 'copy.db');
  const env = {
    COUNTERSIGN_CONNECTOR_OWN: url ?? join(dataDir, 'countersign.db'),
    COUNTERSIGN_CONNECTOR_ALIAS:
      url?.replace('localhost:5432', 'localhost').replace('host=', 'host=/.') ?? copy,
  };
  const { as } = await startWriteServer({ dataDir, env });
  if (!url) new Database(env.COUNTERSIGN_CONNECTOR_OWN).exec(`VACUUM INTO '${copy}'`).close();
  const add = (address_env) =>
    as('admin').post('/control/connectors', {
      id: 'own',
      settings: { title: 'Own', kind: url ? 'postgres' : 'sqlite', address_env },
    });
  expect((await add('COUNTERSIGN_CONNECTOR_OWN')).body.errors).toMatchObject([
    { pointer: '/settings/address_env' },
  ]);
  await add('COUNTERSIGN_CONNECTOR_ALIAS');
  expect((await as('admin').run('/control/connectors/own/probe', {})).probe.reason).toMatch(
    "Countersign's own database",
  );
});

it('names a listed table that is not there, and removes a connector once no write waits on it', async () => {
  const { as, propose, decideGate } = await startWriteServer();
  const path = '/control/connectors/policy-db';
  const settings = {
    title: 'Policies',
    kind: 'sqlite',
    address_env: 'COUNTERSIGN_CONNECTOR_POLICY_DB',
    tables: ['policies', 'cover'],
  };
  await as('admin').run(path, { row_version: 1, settings });
  expect((await as('admin').run(`${path}/probe`, {})).probe.problems).toEqual([
    'There is no table named cover.',
  ]);

  const write = await propose(settingShape('policies', 'premium'), { id: 1040, value: '1.00' });
  expect((await as('admin').post(`${path}/remove`, { row_version: 2 })).body.code).toBe('connector_in_use');
  await decideGate(write.gate_id, 'reject');
  await as('admin').run(`${path}/remove`, { row_version: 2 });
  expect((await as('admin').read('/control/connectors')).items.map(({ id }) => id)).toEqual(['letters']);
  expect((await as('admin').read(`/writes/${write.id}`)).state).toBe('rejected');
});
