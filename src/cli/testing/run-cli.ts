import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const BIN = fileURLToPath(new URL('../../../dist/node/cli.js', import.meta.url));

/** Runs the built CLI in a scratch folder that holds the given files. */
export function runCli(args, { files = {}, input = '', env = {} } = {}) {
  const cwd = mkdtempSync(join(tmpdir(), 'countersign-cli-'));
  try {
    for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
    const options = { cwd, input, encoding: 'utf8', env: { ...process.env, ...env }, timeout: 50_000 };
    return spawnSync(process.execPath, [BIN, ...args], options);
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
