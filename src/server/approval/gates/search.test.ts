import { expect, it } from 'vitest';
import { settingShape } from '#server/change/writes/testing/proposals.ts';
import { startWriteServer } from '#server/change/writes/testing/write-server.ts';

it('finds a gate by its table, its target and its agent, and not by its data', async () => {
  const { as, caseId, propose, services } = await startWriteServer();
  const { gate_id } = await propose(settingShape('covers', 'excess'), { id: 10411, value: '731.00' });
  const changes = [{ target: 'Mailing list', before: { table: 'oak' }, after: null }];
  const own = await as('lead').run(`/cases/${caseId}/gates`, { packet: { title: 'Tidy up', changes } });
  const find = async (q) => (await as('approver').read(`/gates?q=${q}`)).items.map(({ id }) => id);
  const findAll = () => Promise.all(['covers', 'Your agent', 'mailing', caseId, '731', 'oak'].map(find));
  const expected = [[gate_id], [gate_id], [own.id], [own.id, gate_id], [], []];
  expect(await findAll()).toEqual(expected);

  // As after an upgrade: the old documents lack these words, and every gate is queued.
  await services.store.write(async (db) => {
    await db.deleteFrom('search_documents').where('kind', '=', 'gate').execute();
    await db
      .insertInto('gates_to_index')
      .columns(['opened_seq', 'gate_id'])
      .expression(db.selectFrom('gates').select(['opened_seq', 'id']))
      .execute();
  });
  await expect.poll(findAll, { timeout: 20_000 }).toEqual(expected);
});
