import { expect, it } from 'vitest';
import { SYSTEM } from '#server/platform/context.ts';
import { transact } from '#server/platform/transact.ts';
import { startTestServer } from '#server/testing/test-server.ts';
import { policiesInForce, withdrawPolicy } from './in-force.ts';

it('lets an installer choose a starting policy once', async () => {
  const { as, records, services } = await startTestServer();
  await transact(services, SYSTEM, async (change) => {
    for (const { name } of await policiesInForce(change.db)) await withdrawPolicy(change, name);
  });
  expect((await as('admin').post('/control/policies/starting', { choice: 'two_for_risky' })).status).toBe(
    201,
  );
  const approvals = async (facts) =>
    (
      await as('admin').run('/control/policies/what-if', {
        connector: 'policy-db',
        tables: ['policies'],
        ...facts,
      })
    ).rule.approvals;
  expect([
    await approvals({ operations: ['update'], rows: 100 }),
    await approvals({ operations: ['update'], rows: 101 }),
    await approvals({ operations: ['delete'] }),
  ]).toEqual([undefined, 2, 2]);
  expect((await records()).findLast(({ target }) => target.type === 'policy').actor.id).toBe('admin');
  expect((await as('admin').post('/control/policies/starting', { choice: 'one' })).body.code).toBe(
    'policy_chosen',
  );
});
