import { expect, it } from 'vitest';
import { scratchFolder } from '#server/testing/test-server.ts';
import { createShop, priceRise } from './testing/shop.ts';
import { startWriteServer } from './testing/write-server.ts';

it('says who changed a row, in a small write or on a late page of a large one, however it is typed', async () => {
  const server = await startWriteServer();
  const { as, caseId, decideGate, outcomeOf } = server;
  await server.putRule('gate');
  await as('admin').run('/control/connectors', { id: 'shop', settings: createShop(scratchFolder(), 1200) });
  async function run(wanted, decision) {
    const write = await as('agent').run(`/cases/${caseId}/writes`, {
      title: 'Change',
      why: 'Why',
      connector: 'shop',
      ...wanted,
    });
    await decideGate(write.gate_id, decision);
    return (await outcomeOf(write)).id;
  }
  const large = await run(priceRise(1200, 7));
  await run({ sql: 'update products set stock = 1 where id = 1100' }, 'reject');
  const small = await run({ sql: 'delete from products where id = 1100' });
  await run({ sql: 'update products set stock = 1 where id = 110' });

  const { items } = await as('auditor').read('/writes?table=%20Products&key=1100%20');
  expect(items).toMatchObject([
    { id: small, row_change: { rows: [{ action: 'delete' }] } },
    {
      id: large,
      case_id: caseId,
      proposed_by: { id: 'agent' },
      row_change: { rows: [{ key: { id: '1100' } }], approved_by: [{ person: { id: 'approver' } }] },
    },
  ]);
  expect((await as('auditor').read('/writes?table=products&key=1201')).items).toEqual([]);
  expect((await as('auditor').get('/writes?table=products')).status).toBe(422);
  expect((await as('agent').get('/writes?table=products&key=1100')).status).toBe(403);
});
