import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bench, describe } from 'vitest';
import { createMockServer } from '../../../../mock/mock-server.ts';
import { apiClient } from '../../../testing/api-client.ts';
import { MODULES } from '../facts.ts';
import { appendScript } from './ledger-script.ts';

const YEAR_MS = 365 * 86_400_000;
const START = Date.parse('2021-01-01T00:00Z');
const VERDICTS = ['verified', 'verified', 'verified', 'unverified', 'refuted'];

/** Ten records. Its opening and its gate are dated back, which spreads the durations over two days. */
function lifeOf(onCase, at, index) {
  const back = (most) => at - ((index * 7919) % most) * 1000;
  const [gate, claim] = [`G${index}`, `C${index}`];
  return [
    [at, 'case.opened', onCase],
    [
      back(172_800),
      'message.posted',
      onCase,
      { actual: 'plan', counts: { predicted_minutes: 30 + (index % 90) } },
    ],
    [at, 'message.posted', onCase, { actual: 'finding' }],
    [back(86_400), 'gate.opened', onCase, { id: gate }],
    [at, 'gate.decided', onCase, { id: gate, actual: index % 9 ? 'approved' : 'rejected' }],
    [at, 'write.started', onCase],
    [at, 'write.committed', onCase],
    [
      at,
      'claim.decided',
      onCase,
      {
        id: claim,
        actual: VERDICTS[index % 5],
        agent_id: `${['support', 'config', 'dev'][index % 3]}-agent`,
      },
    ],
    [at + (index % 3600) * 1000, 'case.closed', onCase],
    [at, 'acceptance.decided', onCase, { actual: index % 7 ? 'accepted' : 'returned' }],
  ];
}

async function serverWith(cases) {
  const dataDir = mkdtempSync(join(tmpdir(), 'countersign-bench-'));
  const server = await createMockServer({ dataDir, basePath: '', env: {}, plays: () => false });
  const { store, jobs } = server.services;
  for (let first = 0; first < cases; first += 500) {
    const rows = Array.from({ length: 500 }, (_, offset) => ({
      ...{
        id: `B${first + offset}`,
        opened_seq: 1e7 + first + offset,
        module: MODULES[(first + offset) % 3],
      },
      ...{ row_version: 1, case_type: 'general', title: 'Case', description: '', state: 'closed' },
      ...{ priority: 'normal', opened_by: 'agent', opened_at: new Date(START).toISOString() },
    }));
    await store.write((db) => db.insertInto('cases').values(rows).execute());
    const lives = rows.flatMap((row, offset) =>
      lifeOf(row, START + Math.floor(((first + offset) / cases) * YEAR_MS), first + offset),
    );
    await appendScript(server.services, lives);
  }
  const began = performance.now();
  await jobs.settle();
  console.log(`${cases * 10} records projected in ${Math.round(performance.now() - began)} ms`);
  const { read } = apiClient(await server.listen({ host: '127.0.0.1', port: 0 }), 'demo-auditor');
  return { read, close: () => server.close().then(() => rmSync(dataDir, { recursive: true })) };
}

const READS = {
  '30 days': '/metrics?from=2021-06-01&to=2021-06-30',
  '90 days': '/metrics?from=2021-06-01&to=2021-08-29',
  'a year by week': '/metrics?from=2021-01-01&to=2021-12-31',
  'a page of records':
    '/metrics/records?from=2021-01-01&to=2021-12-31&measure=gate_approved&measure=gate_rejected',
};

for (const cases of [10_000, 100_000]) {
  describe(`${cases} cases in a year`, () => {
    let server;
    Object.entries(READS).forEach(([name, path], index, all) => {
      bench(name, () => server.read(`${path}&zone=Asia/Kathmandu`), {
        iterations: 40,
        throws: true,
        setup: async () => void (server ??= await serverWith(cases)),
        teardown: (_task, mode) => (mode === 'run' && index === all.length - 1 ? server.close() : undefined),
      });
    });
  });
}
