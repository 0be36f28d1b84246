import Fastify from 'fastify';
import { lastingShape } from '#server/change/writes/testing/proposals.ts';
import { expect, test } from './support/fixtures.ts';

test.use({ serve: { env: { COUNTERSIGN_CONNECTOR_CRM: 'Bearer crm-secret' } } });

test('a service that an admin adds gets the approved request once, with its secret header', async ({
  server,
  visit,
}) => {
  const received = [];
  const service = Fastify({ forceCloseConnections: true });
  service.get('/api/*', () => ({}));
  service.post('/api/contacts/:id', ({ params, body, headers }) => {
    received.push({ ...params, body, authorization: headers.authorization });
    return { ok: true };
  });
  const origin = await service.listen({ host: '127.0.0.1', port: 0 });

  const admin = await visit('admin', '/control/connectors');
  await admin.getByRole('button', { name: 'Add a connector' }).click();
  await admin.getByRole('radio', { name: /^HTTP/ }).check();
  await admin.getByLabel('Name', { exact: true }).fill('CRM');
  await admin.getByLabel('Id', { exact: true }).fill('crm');
  await admin.getByLabel('Base URL').fill(`${origin}/api`);
  await admin.getByRole('button', { name: 'Add a header' }).click();
  await admin.getByLabel('Header 1', { exact: true }).fill('Authorization');
  await admin.getByLabel('Variable of header 1').fill('COUNTERSIGN_CONNECTOR_CRM');
  await admin.getByRole('button', { name: 'Add and probe' }).click();
  await expect(admin.getByRole('region', { name: 'CRM' })).toContainText('Direct');

  const steps = [{ kind: 'http', method: 'POST', path: '/contacts/7', body: { status: 'closed' } }];
  const shape = lastingShape(steps, { connector: 'crm', form: 'E', parameters: {} });
  const agent = server.as('agent');
  const write = await agent.run(`/cases/${(await server.openCase()).id}/writes`, {
    title: 'Close the contact',
    why: 'She left.',
    shape,
    parameters: {},
  });
  const approver = await visit('approver', `/gates/${write.gate_id}`);
  await expect(approver.getByRole('article')).toContainText('/contacts/7');
  expect(received).toEqual([]);
  await approver.getByRole('button', { name: /^Approve and / }).click();
  expect((await agent.read(`/writes/${write.id}?wait=30`)).state).toBe('committed');
  expect(received).toEqual([{ id: '7', body: { status: 'closed' }, authorization: 'Bearer crm-secret' }]);
  await service.close();
});
