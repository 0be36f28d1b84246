import { expect, it } from 'vitest';
import { settingShape } from '#server/change/writes/testing/proposals.ts';
import { startWriteServer } from '#server/change/writes/testing/write-server.ts';

it('gives waiting gates and their age, writes by state, stops and job lag', async () => {
  const { as, propose, advanceClock } = await startWriteServer();
  await propose(settingShape('policies', 'premium'), { id: 1040, value: '1.00' });
  await as('admin').run('/control/kill-switch', { scope: 'all', reason: 'Drill' });
  await advanceClock(600);
  const { body, headers } = await as('auditor').get('/control/prometheus');
  const figures = Object.fromEntries(
    [...body.matchAll(/^countersign_(.+) (\S+)$/gm)].map(([, name, value]) => [name, Number(value)]),
  );
  expect(headers.get('Content-Type')).toContain('text/plain; version=0.0.4');
  expect(figures).toMatchObject({
    gates_waiting: 1,
    'writes{state="gated"}': 1,
    'writes{state="unknown"}': 0,
    stops_engaged: 1,
    'job_lag_seconds{task="expire gates"}': expect.any(Number),
  });
  expect(figures.oldest_gate_age_seconds).toBeGreaterThanOrEqual(600);
});
