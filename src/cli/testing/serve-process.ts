import { spawn } from 'node:child_process';
import { BIN } from './run-cli.ts';

/** Starts the built `countersign serve`, and waits for it to print its address. */
export const spawnServer = (args, env = {}) =>
  startedServer(spawn(process.execPath, [BIN, 'serve', ...args], { env: { ...process.env, ...env } }));

export async function startedServer(child) {
  const exited = new Promise((resolve) => child.once('close', resolve));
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
      return exited;
    },
  };
}
