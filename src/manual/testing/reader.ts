import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { BIN } from '#cli/testing/run-cli.ts';
import { DOCUMENTED_URL, exampleFolder } from '#sdk/testing/doc-examples.ts';
import { scratchFolder } from '#server/testing/test-server.ts';

/** The installed command. A server takes a free port, since the usual one may be in use. */
const COMMAND = `#!/bin/sh
[ "$1" = serve ] && set -- "$@" --port 0
exec "${process.execPath}" "${BIN}" "$@"
`;

function start(program, args, { cwd, env }) {
  // A group of its own, so that a shell's children end with it.
  const child = spawn(program, args, { cwd, env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  const closed = once(child, 'close');
  async function stop() {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGTERM');
    await closed;
  }
  onTestFinished(stop);
  return {
    stop,
    /** Its output, once it has ended with that status. */
    async ended(status = 0) {
      expect((await closed)[0], output).toBe(status);
      return output;
    },
    /** Its output so far, once that matches. */
    async printed(pattern) {
      await expect.poll(() => output).toMatch(pattern);
      return output;
    },
  };
}

function fill(folder, files) {
  for (const [name, content] of Object.entries(files))
    writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
}

/** A reader's terminal, in which the manual's addresses lead to `url` and its paths into a scratch folder. */
export function openTerminal(url, { token, files = {} } = {}) {
  // Outside the checkout, so that an example's `npm test` cannot start this suite.
  const cwd = scratchFolder();
  mkdirSync(join(cwd, 'bin'));
  writeFileSync(join(cwd, 'bin/countersign'), COMMAND, { mode: 0o755 });
  symlinkSync(resolve('dist'), join(cwd, 'dist'));
  symlinkSync(resolve('contracts'), join(cwd, 'contracts'));
  fill(cwd, files);
  const env = {
    PATH: [join(cwd, 'bin'), dirname(process.execPath), process.env.PATH].join(':'),
    COUNTERSIGN_TOKEN: token && `demo-${token}`,
    npm_config_update_notifier: 'false',
  };
  function type(commands) {
    const local = commands
      .replaceAll(DOCUMENTED_URL, url)
      .replace(/(?<=--url |COUNTERSIGN_URL=)https:\/\/countersign\.example\.com/g, url)
      .replace(/(?<= )\/(var\/lib|backups)\//g, `${cwd}$&`);
    return start('bash', ['-euo', 'pipefail', '-c', local], { cwd, env });
  }
  return { cwd, type };
}

/** Runs a module that imports this package by name. `prepare` may add files to its folder. */
export function runModule(code, prepare = () => {}) {
  const cwd = exampleFolder();
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  fill(cwd, { 'example.js': code });
  prepare(cwd);
  return start(process.execPath, ['example.js'], { cwd, env: {} });
}
