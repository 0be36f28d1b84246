import { onTestFinished } from 'vitest';
import { spawnServer } from '../../cli/testing/serve-process.ts';
import { databaseOf } from '../../server/testing/test-server.ts';

const ENV = { COUNTERSIGN_WRITE_SILENCE_MS: '1500', COUNTERSIGN_RATE_LIMIT: '1000000' };

/** A process of the built server that comes back at the same address. */
async function restartable(args) {
  let running = await spawnServer([...args, '--port', '0'], ENV);
  let earlierOutput = '';
  onTestFinished(() => running.kill());
  const { url } = running;
  return {
    url,
    output: () => earlierOutput + running.output(),
    async restart(signal) {
      const status = await running.kill(signal);
      earlierOutput += running.output();
      running = await spawnServer([...args, '--port', new URL(url).port], ENV);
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
  return [await restartable(args), await restartable(args)];
}
