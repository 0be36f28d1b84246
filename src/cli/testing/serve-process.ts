import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { BIN } from './run-cli.ts';

/** Starts the built `countersign serve`, and waits for it to print its address. */
export async function spawnServer(args, env = {}) {
  const child = spawn(process.execPath, [BIN, 'serve', ...args], { env: { ...process.env, ...env } });
  const exited = once(child, 'close');
  let output = '';
  let log = '';
  child.stderr.on('data', (text) => {
    output += text;
    log += text;
  });
  const url = await new Promise((resolve, reject) => {
    child.stdout.on('data', (text) => {
      const address = /is at (\S+)\n/.exec((output += text));
      if (address) resolve(address[1]);
    });
    void exited.then(() => reject(new Error(`The server did not start: ${output}`)));
  });
  return {
    url,
    child,
    pid: child.pid,
    output: () => output,
    /** Standard error alone. */
    log: () => log,
    async kill(signal = 'SIGKILL') {
      child.kill(signal);
      return (await exited)[0];
    },
  };
}
