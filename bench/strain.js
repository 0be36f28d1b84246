import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { createMockServer } from '#mock/mock-server.ts';
import { putPolicy } from '#server/change/policies/in-force.ts';
import { settingShape } from '#server/change/writes/testing/proposals.ts';
import { SYSTEM } from '#server/platform/context.ts';
import { transact } from '#server/platform/transact.ts';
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
import * as inputs from './strain-inputs.js';

const { MIB } = inputs;
const PROBE_EVERY_MS = 50;
const LEAST_PROBES = 200;
const ROUNDS = 3;
const UPLOADS = 24;
const TARGET_ROWS = { small: 800_000, large: 8_000_000 };
const RULES = [
  ["form == ''", 'allow'],
  ["form != ''", 'gate'],
  ["has(params.value) && params.value.matches('^([A-Za-z]+ ?)+$')", 'deny'],
  ['size(findings) > 100', 'deny'],
];

async function prepareData(dataDir) {
  const server = await createMockServer({ dataDir, basePath: '', env: process.env });
  const rules = RULES.map(([when, effect], at) => ({ id: `rule-${at}`, when, effect, reason: 'Measured.' }));
  await transact(server.services, SYSTEM, (change) =>
    putPolicy(change, { schema_version: 1, name: 'default', rules }),
  );
  await server.close();
  for (const [name, rows] of Object.entries(TARGET_ROWS)) {
    const file = resolve(dataDir, '..', `${name}.db`);
    new Sqlite(file)
      .exec(
        `CREATE TABLE orders (id INTEGER PRIMARY KEY, total INTEGER, note TEXT);
        WITH RECURSIVE n (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n WHERE id < ${rows})
        INSERT INTO orders SELECT id, id % 900, 'Order ' || id FROM n`,
      )
      .close();
    process.env[`COUNTERSIGN_CONNECTOR_${name.toUpperCase()}`] = file;
  }
}

/** Each load, as a function from a size to the work of that size. */
function loadsOn({ call, openCase }) {
  const post = async (path, body) => call('agent', `/cases/${(await openCase('Strain')).id}/${path}`, body);
  const sending = (path, make, expected) => (size) => {
    const input = make(size);
    return async () => {
      const answer = await post(path, inputs.stamped(input));
      for (const [field, value] of Object.entries(expected))
        if (answer[field] !== value) throw new Error(`${path}: ${field} is ${answer[field]}, not ${value}`);
    };
  };
  const text = (make) => sending('files?name=a.txt', make, { format: 'text' });
  const json = (make) => sending('files?name=a.json', make, { format: 'json' });
  const together = (count, load) => (size) => {
    const work = load(size);
    return () => Promise.all(Array.from({ length: count }, work));
  };
  const read = (connector) => async () => {
    const answer = await post('reads', { connector, sql: "SELECT id FROM orders WHERE note = 'None'" });
    if (answer.outcome !== 'read') throw new Error(answer.reason);
  };
  const propose = (wanted) => async () => {
    const write = await post('writes', { title: 'T', why: 'W', ...wanted });
    if (write.state !== 'gated') throw new Error(write.reason);
    // So that the next does not overlap it.
    const { row_version } = await call('engineer', `/cases/${write.case.id}`);
    await call('engineer', `/cases/${write.case.id}/actions`, {
      action: 'cancel',
      reason: 'Done.',
      row_version,
    });
  };
  const named = (length) =>
    propose({
      shape: settingShape('policies', 'holder'),
      parameters: { id: 1007, value: `${'a'.repeat(length - 1)}!` },
    });
  const update = (rows) =>
    propose({ connector: 'small', sql: `UPDATE orders SET total = total + 1 WHERE id <= ${rows}` });
  return [
    ['a log, 25 MiB', text(inputs.log), 2.5 * MIB, 25 * MIB],
    ['prose, 25 MiB', text(inputs.prose), 2.5 * MIB, 25 * MIB],
    ['"AB12 " repeated, 20 MiB', text(inputs.nearAccounts), 2 * MIB, 20 * MIB],
    ['a JSON export, 23 MiB', json(inputs.jsonExport), 2.3 * MIB, 23 * MIB],
    ['JSON zeros, 10 MiB', json(inputs.zeros), MIB, 10 * MIB],
    ['2,000 different addresses', text(inputs.addresses), 200, 2000],
    [
      'a gate with 1 MiB of numbers',
      sending('gates', inputs.gateOfNumbers, { state: 'open' }),
      MIB / 10,
      MIB,
    ],
    ['a read of 8,000,000 rows', read, 'small', 'large'],
    ['ten such reads at once', together(10, read), 'small', 'large'],
    ['a name of 470 characters, against a pattern', named, 47, 470],
    ['findings of 50,000 rows', update, 5000, 50_000],
  ];
}

/** Engages stops on a fixed beat, answered or not, so that a stall counts once for every beat that it lasts. */
async function stopsDuring({ call }, work) {
  async function probe() {
    let stop;
    const wanted = { scope: 'module', target: 'development', reason: 'Measured.' };
    const time = await timed(async () => (stop = await call('admin', '/control/kill-switch', wanted)));
    await call('admin', `/control/kill-switch/${stop.id}/release`, {
      row_version: stop.row_version,
      reason: 'Measured.',
    });
    return time;
  }
  const probes = [];
  const beat = setInterval(() => probes.push(probe()), PROBE_EVERY_MS);
  try {
    while (probes.length < LEAST_PROBES) await work();
  } finally {
    clearInterval(beat);
  }
  return Promise.all(probes);
}

const spread = (waits, target) => [
  `p99 ${within(percentile(waits, 0.99), target, ' ms')}`,
  `longest ${ms(Math.max(...waits))}`,
  `of ${waits.length}`,
];

const reportBeside = (waits, target) => report('  the kill switch beside it', ...spread(waits, target));

/** Gives the target for the kill switch. */
async function measureLoads(server) {
  for (const id of Object.keys(TARGET_ROWS)) {
    const settings = {
      title: id,
      kind: 'sqlite',
      address_env: `COUNTERSIGN_CONNECTOR_${id.toUpperCase()}`,
      timeout_ms: 60_000,
    };
    await server.call('admin', '/control/connectors', { id, settings });
  }
  const idle = () => stopsDuring(server, () => setTimeout(100));
  await idle();
  const waits = await idle();
  const target = Math.max(100, Math.round(5 * percentile(waits, 0.99)));
  report('the kill switch, idle', ...spread(waits, target));

  for (const [name, load, tenth, whole] of loadsOn(server)) {
    const [small, large] = [load(tenth), load(whole)];
    await small();
    const [smalls, larges] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      smalls.push(await timed(small));
      larges.push(await timed(large));
    }
    const beside = await stopsDuring(server, large);
    const [less, more] = [median(smalls), median(larges)];
    report(name, `a tenth ${ms(less)}`, `whole ${ms(more)}`, atMost(more, less, 12));
    reportBeside(beside, target);
  }
  return target;
}

async function measureUploads(server, target) {
  const [[, load, , whole]] = loadsOn(server);
  const upload = load(whole);
  const before = peakMegabytes(server.pid);
  let time;
  const beside = await stopsDuring(server, async () => {
    time = await timed(() => Promise.all(Array.from({ length: UPLOADS }, upload)));
  });
  report(
    `${UPLOADS} logs at once, on a new server`,
    ms(time),
    `peak ${within(peakMegabytes(server.pid), 500, ' MB')}`,
    `before them ${before} MB`,
  );
  reportBeside(beside, target);
}

export async function measureStrain() {
  mkdirSync(HOME, { recursive: true });
  const folder = mkdtempSync(join(HOME, 'scratch-'));
  const dataDir = join(folder, 'data');
  try {
    await prepareData(dataDir);
    const target = await withServer(dataDir, measureLoads);
    await withServer(dataDir, (server) => measureUploads(server, target));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
