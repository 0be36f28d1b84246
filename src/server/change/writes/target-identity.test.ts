import { describe, expect, it } from 'vitest';
import { DATABASES } from '#connectors/testing/databases.ts';
import { startWriteServer } from './testing/write-server.ts';

const VARIABLE = 'COUNTERSIGN_CONNECTOR_SHOP';

describe.each(DATABASES.filter(({ available }) => available))('on $name', ({ open }) => {
  it('runs, reads back and reverts a write only on the database that was rehearsed, though another is just like it', async () => {
    const [staging, production] = [await open(), await open()];
    for (const target of [staging, production])
      await target.exec(
        'CREATE TABLE stock (id integer PRIMARY KEY, n integer); INSERT INTO stock VALUES (1, 5), (2, 5)',
      );
    const addressOf = ({ settings, environment }) => settings.file ?? environment.TARGET_URL;
    const { as, services, caseId, decideGate, outcomeOf } = await startWriteServer({
      env: { [VARIABLE]: addressOf(staging) },
    });
    await as('admin').run('/control/connectors', {
      id: 'shop',
      settings: { title: 'Shop', kind: staging.settings.kind, address_env: VARIABLE, tables: ['stock'] },
    });
    const propose = (id) =>
      as('agent').run(`/cases/${caseId}/writes`, {
        title: 'T',
        why: 'W',
        connector: 'shop',
        sql: `UPDATE stock SET n = 0 WHERE id = ${id}`,
      });
    const run = async (write) => (await decideGate(write.gate_id), outcomeOf(write));
    const [done, waiting] = [await run(await propose(1)), await propose(2)];

    services.options.env[VARIABLE] = addressOf(production);
    await production.exec('UPDATE stock SET n = 0 WHERE id = 1');
    expect(await run(waiting)).toMatchObject({
      state: 'rolled_back',
      reason: 'shop now points at another system.',
    });
    expect((await production.select('SELECT n FROM stock ORDER BY id')).map(({ n }) => Number(n))).toEqual([
      0, 5,
    ]);
    const claim = await as('agent').run(`/cases/${caseId}/claims`, { claimed_outcome: 'Done' });
    expect((await as('agent').read(`/claims/${claim.id}?wait=50`)).state).toBe('unverified');
    expect(
      (await as('agent').post(`/writes/${done.id}/revert`, { row_version: done.row_version, reason: 'No' }))
        .body.code,
    ).toBe('not_revertible');
  });
});
