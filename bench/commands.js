import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { ensureData, TENTH } from './data.js';
import { atLeast, HOME, peakMegabytes, report, within, withServer } from './measure.js';

export const AGENTS = 32;
const SECONDS = 10;

/** How often a second `workers` get through `step` together. */
export async function rate(seconds, workers, step) {
  const until = performance.now() + seconds * 1000;
  let done = 0;
  await Promise.all(
    workers.map(async (worker) => {
      for (; performance.now() < until; done++) await step(worker);
    }),
  );
  return Math.round(done / seconds);
}

async function bareRate() {
  const folder = mkdtempSync(join(HOME, 'bare-'));
  const db = new Sqlite(join(folder, 'bare.db'));
  db.exec('pragma journal_mode = WAL; pragma synchronous = FULL; create table rows (text text)');
  const insert = db.prepare('insert into rows values (?)');
  const result = await rate(SECONDS, ['one'], (text) => insert.run(text));
  db.close();
  rmSync(folder, { recursive: true });
  return result;
}

export async function measureCommands() {
  await ensureData();
  const bare = await bareRate();
  report('bare one-row transactions', `${bare}/s`);
  async function load({ openCase, say, pid }) {
    const cases = await Promise.all(Array.from({ length: AGENTS }, (_, index) => openCase(`Agent ${index}`)));
    const post = ({ id }) => say(id, 'Still working');
    await rate(3, cases, post);
    const ours = await rate(SECONDS, cases, post);
    report(
      `durable commands from ${AGENTS} agents`,
      `${ours}/s`,
      atLeast(ours, bare, 0.25),
      `server peak ${within(peakMegabytes(pid), 300, ' MB')}`,
    );
  }
  await withServer(TENTH, load, { copy: true });
}
