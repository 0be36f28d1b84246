import pg from 'pg';
import { expect, it, onTestFinished } from 'vitest';
import { databaseOf, startTestServer } from '#server/testing/test-server.ts';

it.runIf(process.env.TEST_STORE === 'postgres')(
  'takes the write lock from a server that was paused in the middle of a large result',
  async () => {
    const { as, dataDir } = await startTestServer();
    const paused = new pg.Client(await databaseOf(dataDir)).on('error', () => undefined);
    await paused.connect();
    onTestFinished(() => void paused.connection.stream.destroy());
    await paused.query('begin; select pg_advisory_xact_lock(7400001)');
    paused.connection.stream.pause();
    paused.query("select repeat('x', 1000000) from generate_series(1, 50)").catch(() => undefined);

    const stop = await as('admin').run('/control/kill-switch', { scope: 'all', reason: 'A server hangs.' });
    expect(stop.state).toBe('stopped');
  },
);
