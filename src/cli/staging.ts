import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmdirSync, rmSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { SQLITE_FILE } from '#server/platform/store/sqlite.ts';

const PREFIX = '.countersign-unfinished-';

async function flushNames(folder: string): Promise<void> {
  // Windows cannot flush a folder.
  if (process.platform === 'win32') return;
  const handle = await open(folder);
  await handle.sync().finally(() => handle.close());
}

/**
 * Lets `fill` make a data folder's files out of sight, and moves them in only if it succeeds. They are made
 * inside the folder, which may be a disk of its own. What a killed run left there goes with the next.
 */
export async function fillFolder<Result>(
  folder: string,
  fill: (staging: string) => Promise<Result>,
): Promise<Result> {
  const isNew = !existsSync(folder);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const name of readdirSync(folder)) {
    if (name.startsWith(PREFIX)) rmSync(join(folder, name), { recursive: true, force: true });
  }
  const staging = mkdtempSync(join(folder, PREFIX));
  try {
    const result = await fill(staging);
    // The database comes last: without it, the folder is neither a backup nor an installation.
    const names = readdirSync(staging).sort((a, b) => Number(a === SQLITE_FILE) - Number(b === SQLITE_FILE));
    const taken = names.find((name) => existsSync(join(folder, name)));
    if (taken) throw new Error(`${folder} already holds a ${taken}. Choose an empty folder.`);
    for (const name of names) {
      renameSync(join(staging, name), join(folder, name));
      await flushNames(folder);
    }
    return result;
  } finally {
    rmSync(staging, { recursive: true, force: true });
    if (isNew && readdirSync(folder).length === 0) rmdirSync(folder);
  }
}
