import type { Feature } from '#server/platform/feature.ts';
import { command } from '#server/platform/handlers.ts';
import { getMetrics } from './figures.ts';
import { discardProjection, progressOf, projectLedger } from './projection.ts';
import { listMetricRecords } from './records.ts';
import { migrations } from './tables.ts';

const rebuild = command('rebuildMetrics', async (change) => {
  await discardProjection(change.db);
  await change.record({
    kind: 'control.changed',
    target: { type: 'projection', id: 'metrics' },
    action: 'rebuild',
  });
  return progressOf(change.db);
});

export const feature: Feature = {
  migrations,
  handlers: [getMetrics, listMetricRecords, rebuild],
  jobs: [projectLedger],
};
