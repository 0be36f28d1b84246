import { onTestFinished } from 'vitest';
import { spawnServer } from '#cli/testing/serve-process.ts';
import { PAUSABLE, pauserOf } from '#server/testing/pauses.ts';
import { databaseOf } from '#server/testing/test-server.ts';

const ENV = { ...PAUSABLE, COUNTERSIGN_WRITE_SILENCE_MS: '1500', COUNTERSIGN_RATE_LIMIT: '1000000' };

/** A process of the built server that comes back at the same address. */
async function restartable(args, databaseUrl) {
  let running = await spawnServer([...args, '--port', '0'], ENV);
  let pauser = pauserOf(running.child);
  let earlierOutput = '';
  onTestFinished(() => running.kill());
  const { url } = running;
  return {
    url,
    databaseUrl,
    pid: () => running.pid,
    isPaused: () => pauser.isPaused(),
    pauseAt: (step) => pauser.pauseAt(step),
    output: () => earlierOutput + running.output(),
    async restart(signal) {
      const status = await running.kill(signal);
      earlierOutput += running.output();
      running = await spawnServer([...args, '--port', new URL(url).port], ENV);
      pauser = pauserOf(running.child);
      return status;
    },
  };
}

/** One server on SQLite or, in a PostgreSQL run, two on one database. */
export async function startServers(dataDir) {
  const args = ['--demo', '--data', dataDir];
  const databaseUrl = await databaseOf(dataDir);
  if (!databaseUrl) return [await restartable(args)];
  args.push('--database-url', databaseUrl);
  return [await restartable(args, databaseUrl), await restartable(args, databaseUrl)];
}
