import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';

/** The first test process to ask fills the folder, and the others wait for its report. */
export async function onceIn(folder, fill) {
  mkdirSync(folder, { recursive: true });
  const report = join(folder, 'report');
  const outcome = () => (existsSync(report) ? readFileSync(report, 'utf8') : '');
  try {
    writeFileSync(join(folder, 'claimed'), '', { flag: 'wx' });
    await fill();
    writeFileSync(report, 'ready');
  } catch (error) {
    if (error.code !== 'EEXIST') writeFileSync(report, error.message);
  }
  while (!outcome()) await setTimeout(50);
  if (outcome() !== 'ready') throw new Error(`What the tests share could not be made: ${outcome()}`);
}

/** A globalSetup of Vitest. It only reserves a folder, so a run that needs no history makes none. */
export default function reserveHistory() {
  const folder = mkdtempSync(join(tmpdir(), 'countersign-history-'));
  process.env.TEST_HISTORY_FOLDER = folder;
  return () => rmSync(folder, { recursive: true });
}
