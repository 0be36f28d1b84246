import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { owner } from './postgres.ts';

const PROGRAM = '/usr/sbin/pgbouncer';

/** CI must run these tests, so there a missing program fails them. */
export const hasPgBouncer = existsSync(PROGRAM) || process.env.CI === 'true';

/** Debian's PgBouncer before a database of the test cluster, on a socket in a folder of its own. */
export async function startPgBouncer(databaseUrl, { mode = 'transaction', size = 8 } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'countersign-pool-'));
  chmodSync(folder, 0o777);
  const url = new URL(databaseUrl);
  const settings = [
    ...['[databases]', `* = host=${url.searchParams.get('host')} user=postgres`],
    ...['[pgbouncer]', `unix_socket_dir = ${folder}`, 'listen_port = 5432', 'auth_type = any'],
    ...[`pool_mode = ${mode}`, `default_pool_size = ${size}`],
  ];
  writeFileSync(join(folder, 'pgbouncer.ini'), `${settings.join('\n')}\n`);
  const child = spawn(PROGRAM, [join(folder, 'pgbouncer.ini')], {
    stdio: ['ignore', 'ignore', 'pipe'],
    ...owner(),
  });
  const exited = once(child, 'close');
  let log = '';
  await new Promise((resolve, reject) => {
    child.stderr.on('data', (text) => (log += text).includes('process up') && resolve());
    exited.then(() => reject(new Error(`PgBouncer did not start: ${log}`)), reject);
  });
  url.searchParams.set('host', folder);
  return {
    url: url.href,
    async close() {
      child.kill();
      await exited;
      rmSync(folder, { recursive: true });
    },
  };
}
