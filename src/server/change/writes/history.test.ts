import { expect, it } from 'vitest';
import { settingShape } from './testing/proposals.ts';
import { startWriteServer } from './testing/write-server.ts';

it('hashes into a gate what its shape wrote before, and which waiting write changes the same row', async () => {
  const { as, approveShape, propose, putRule, outcomeOf, decideGate } = await startWriteServer();
  const { shape } = await approveShape(settingShape('covers', 'excess'));
  const set = (id, value, more) => propose(shape.name, { id, value }, more);
  const historyOf = async ({ gate_id }) => (await as('approver').read(`/gates/${gate_id}`)).packet.history;
  await putRule('allow');
  for (const value of ['61.00', '-75.00', '62.00']) await outcomeOf(await set(10411, value));
  await putRule('gate');
  await decideGate((await set(10421, '5000.00')).gate_id, 'reject');

  const waiting = await set(10421, '900.00');
  const earlier = {
    writes: 3,
    most_rows: expect.any(Number),
    largest: [{ table: 'covers', column: 'excess', value: 75 }],
  };
  expect(await historyOf(waiting)).toEqual({ earlier });
  const revised = await set(10421, '90.00', { supersedes: waiting.id });
  expect(await historyOf(revised)).toEqual({ earlier });
  expect((await historyOf(await set(10421, '91.00'))).overlaps).toEqual([
    { write_id: revised.id, table: 'covers', rows: 1, keys: [{ id: '10421' }] },
  ]);
});
