import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import pg from 'pg';
import { spawnServer } from '#cli/testing/serve-process.ts';
import reserveCluster, { freshDatabaseUrl } from '#testing/postgres.ts';
import { AGENTS, rate } from './commands.js';
import { atLeast, call, HOME, ms, report, timed } from './measure.js';

const SECONDS = 6;
/** The fewest that release 82ea6b2 made for a command, as this relay counts them. */
const RELEASED_ROUND_TRIPS = 13.5;

/** A relay that holds each answer for a millisecond, and counts the round trips made under the write lock. */
async function slowNetwork(databaseUrl) {
  const url = new URL(databaseUrl);
  const socket = join(url.searchParams.get('host'), '.s.PGSQL.5432');
  const network = { roundTrips: 0 };
  const relay = createServer({ noDelay: true }, (client) => {
    const database = connect(socket);
    let [holdsLock, wasAnswered] = [false, true];
    client.on('data', (bytes) => {
      if (holdsLock && wasAnswered) network.roundTrips++;
      holdsLock = (holdsLock || bytes.includes('pg_advisory_xact_lock')) && !bytes.includes('; commit');
      wasAnswered = false;
      database.write(bytes);
    });
    database.on('data', (bytes) =>
      setTimeout(() => {
        wasAnswered = true;
        client.write(bytes);
      }, 1),
    );
    for (const [one, other] of [
      [client, database],
      [database, client],
    ])
      one.on('error', () => {}).on('close', () => other.destroy());
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(network, {
    url: `postgresql://postgres@127.0.0.1:${relay.address().port}${url.pathname}`,
    close: () => relay.close(),
  });
}

async function load(dataDir, url, count, network) {
  const args = ['--demo', '--port', '0', '--data', dataDir, '--database-url', url];
  const servers = await Promise.all(
    Array.from({ length: count }, () => spawnServer(args, { COUNTERSIGN_RATE_LIMIT: '100000000' })),
  );
  const agents = await Promise.all(
    Array.from({ length: AGENTS }, async (_, index) => {
      const send = (path, body) => call(servers[index % count].url, 'agent', path, body);
      const { id } = await send('/cases', { module: 'support', title: `Agent ${index}` });
      return () => send(`/cases/${id}/messages`, { kind: 'progress', payload: { text: 'Still working' } });
    }),
  );
  await rate(2, agents, (post) => post());
  const before = network?.roundTrips;
  const done = await rate(SECONDS, agents, (post) => post());
  const underLock = network && [
    `${((network.roundTrips - before) / done / SECONDS).toFixed(1)} round trips a command under the lock`,
    `${atLeast(done, network.releasedCeiling, 2)} that ceiling`,
  ];
  report(
    `${count} of our servers, ${network ? 'through the relay' : 'on a socket'}`,
    `${done}/s`,
    ...(underLock ?? []),
  );
  await Promise.all(servers.map((server) => server.kill('SIGTERM')));
}

async function roundTrip(url) {
  const client = new pg.Client(url);
  await client.connect();
  const elapsed = await timed(async () => {
    for (let run = 0; run < 200; run++) await client.query('select 1');
  });
  await client.end();
  return elapsed / 200;
}

export async function measurePostgres() {
  const release = reserveCluster();
  if (!release) return;
  mkdirSync(HOME, { recursive: true });
  const dataDir = mkdtempSync(join(HOME, 'scratch-'));
  const url = await freshDatabaseUrl();
  const network = await slowNetwork(url);
  try {
    // The mock makes its history once, before anything is timed.
    await (
      await spawnServer(['--demo', '--port', '0', '--data', dataDir, '--database-url', url])
    ).kill('SIGTERM');
    const [near, far] = [await roundTrip(url), await roundTrip(network.url)];
    report('a round trip', `${ms(near)} on a socket`, `${ms(far)} through the relay`);
    network.releasedCeiling = 1000 / (far * RELEASED_ROUND_TRIPS);
    report(
      `the ceiling at the release's ${RELEASED_ROUND_TRIPS} round trips`,
      `${Math.round(network.releasedCeiling)}/s`,
    );
    for (const count of [1, 2, 4]) {
      await load(dataDir, url, count);
      await load(dataDir, network.url, count, network);
    }
  } finally {
    network.close();
    release();
    rmSync(dataDir, { recursive: true });
  }
}
