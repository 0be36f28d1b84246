import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import pg from 'pg';
import reserveCluster, { freshDatabaseUrl } from '#testing/postgres.ts';
import {
  atMost,
  HOME,
  median,
  ms,
  peakMegabytes,
  percentile,
  report,
  timed,
  within,
  withServer,
} from './measure.js';

const SMALL = 10_000;
const LARGE = 1_000_000;
const MANY = 'UPDATE orders SET total = total + 1 WHERE id <= 50000';

/** `rows` orders, five for each customer. */
async function shopOf(rows) {
  const url = await freshDatabaseUrl();
  const client = new pg.Client(url);
  await client.connect();
  await client.query(`
    CREATE TABLE customers AS SELECT n AS id, 'Customer ' || n AS name FROM generate_series(1, ${rows / 5}) n;
    CREATE TABLE orders AS SELECT n AS id, (n + 4) / 5 AS customer_id, 'paid' AS state, (n % 900 + 0.5)::numeric(10, 2) AS total,
      'Order number ' || n AS note, timestamptz '2026-01-01' + n * interval '1 second' AS placed_at FROM generate_series(1, ${rows}) n;
    ALTER TABLE customers ADD PRIMARY KEY (id);
    ALTER TABLE orders ADD PRIMARY KEY (id), ADD FOREIGN KEY (customer_id) REFERENCES customers ON DELETE CASCADE;
    CREATE INDEX ON orders (customer_id); ANALYZE`);
  return { url, client };
}

function reportInbox(samples) {
  report(
    'the Inbox meanwhile',
    `p50 ${ms(median(samples))}`,
    `p95 ${ms(percentile(samples, 0.95))}`,
    `longest ${ms(Math.max(...samples))}`,
  );
}

async function measure({ call, openCase, pid }, large) {
  for (const id of ['small', 'large']) {
    const settings = {
      title: id,
      kind: 'postgres',
      address_env: `COUNTERSIGN_CONNECTOR_${id.toUpperCase()}`,
    };
    await call('admin', '/control/connectors', { id, settings });
  }
  const { id } = await openCase('Benchmark');
  async function propose(connector, sql) {
    const write = await call('agent', `/cases/${id}/writes`, { title: 'T', why: 'W', connector, sql });
    if (write.state !== 'gated') throw new Error(write.reason);
    return write;
  }
  async function decide({ gate_id }, decision, by = 'approver') {
    const { row_version, artefact_hash } = await call('approver', `/gates/${gate_id}`);
    await call(by, `/gates/${gate_id}/decide`, { decision, reason: 'Read.', row_version, artefact_hash });
  }
  /** A whole proposal, from request to answer. It is then rejected, so that the next does not overlap it. */
  async function rehearse(connector, sql) {
    let write;
    const time = await timed(async () => (write = await propose(connector, sql)));
    await decide(write, 'reject');
    return time;
  }
  /** Reads the Inbox over and over until `work` is done, and adds each read's time to `samples`. */
  async function whileReading(samples, work) {
    let isDone = false;
    void Promise.allSettled([work]).then(() => (isDone = true));
    while (!isDone) {
      samples.push(await timed(() => call('approver', '/inbox')));
      await setTimeout(50);
    }
    return work;
  }

  const one = { small: [], large: [] };
  for (let round = 1; round <= 25; round++)
    for (const connector of ['small', 'large'])
      one[connector].push(await rehearse(connector, `DELETE FROM customers WHERE id = ${round * 7}`));
  const [small, big] = [one.small, one.large].map((all) => median(all.slice(5)));
  report('one row and its cascade, 10,000 orders', ms(small));
  report('one row and its cascade, 1,000,000 orders', ms(big), atMost(big, small, 2));

  const [direct, ours, inbox] = [[], [], []];
  for (let round = 0; round < 5; round++) {
    await large.query('VACUUM orders');
    await large.query('BEGIN');
    direct.push(await timed(() => large.query(`${MANY} RETURNING *`)));
    await large.query('ROLLBACK');
    await large.query('VACUUM orders');
    ours.push(await whileReading(inbox, rehearse('large', MANY.replace('+ 1', `+ ${round + 1}`))));
  }
  report('50,000 rows, directly with RETURNING', ms(median(direct)));
  report(
    '50,000 rows, proposed',
    ms(median(ours)),
    atMost(median(ours), median(direct), 5),
    `server peak ${within(peakMegabytes(pid), 400, ' MB')}`,
  );
  reportInbox(inbox);

  const write = await propose('large', MANY);
  await decide(write, 'approve', 'approver2');
  async function run() {
    await decide(write, 'approve');
    const { state, reason } = await call('agent', `/writes/${write.id}?wait=50`);
    if (state !== 'committed') throw new Error(`${state}: ${reason}`);
  }
  const meanwhile = [];
  report(
    '50,000 rows, from approval to committed',
    ms(await whileReading(meanwhile, timed(run))),
    `server peak ${peakMegabytes(pid)} MB`,
  );
  reportInbox(meanwhile);
}

export async function measureWrites() {
  const stopCluster = reserveCluster();
  if (!stopCluster) return;
  mkdirSync(HOME, { recursive: true });
  const dataDir = mkdtempSync(join(HOME, 'scratch-'));
  const [small, large] = [await shopOf(SMALL), await shopOf(LARGE)];
  Object.assign(process.env, {
    COUNTERSIGN_CONNECTOR_SMALL: small.url,
    COUNTERSIGN_CONNECTOR_LARGE: large.url,
  });
  try {
    await withServer(dataDir, (server) => measure(server, large.client));
  } finally {
    await Promise.all([small.client.end(), large.client.end()]);
    stopCluster();
    rmSync(dataDir, { recursive: true });
  }
}
