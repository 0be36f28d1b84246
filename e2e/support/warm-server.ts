import { fork } from 'node:child_process';
import { once } from 'node:events';
import { BIN } from '#cli/testing/run-cli.ts';
import { startedServer } from '#cli/testing/serve-process.ts';

let idle;

/** As `spawnServer`, in the process that this worker's last test gave back, if it did. */
export async function warmServer(args) {
  const child =
    idle ?? fork(new URL('server-host.js', import.meta.url), [BIN], { execArgv: [], silent: true });
  idle = undefined;
  child.send(args);
  return {
    ...(await startedServer(child)),
    async giveBack() {
      child.kill('SIGTERM');
      await once(child, 'message');
      for (const stream of [child.stdout, child.stderr]) stream.removeAllListeners('data');
      idle = child.removeAllListeners('close');
    },
  };
}
