import { spawnSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { createReadStream, createWriteStream, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { setTimeout } from 'node:timers/promises';
import { BIN } from '#cli/testing/run-cli.ts';
import { coldPage, longTasksDuring, withBrowser } from './browser.js';
import { ensureData, FULL } from './data.js';
import { atMost, HOME, ms, percentile, report, timed, within, withServer } from './measure.js';

const EXPORT = join(HOME, 'ledger.jsonl');
const PRINT_PEAK =
  'data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))';

const seconds = (elapsed) => `${(elapsed / 1000).toFixed(1)} s`;

async function parseAndHashEachLine() {
  for await (const line of createInterface(createReadStream(EXPORT))) {
    JSON.parse(line);
    hash('sha256', line);
  }
}

async function byTheCli({ url }) {
  const { body } = await fetch(`${url}/api/v1/control/ledger/export`, {
    headers: { Authorization: 'Bearer demo-auditor' },
  });
  await pipeline(body, createWriteStream(EXPORT));
  const floor = await timed(parseAndHashEachLine);
  let run;
  const elapsed = await timed(
    () =>
      (run = spawnSync(process.execPath, [
        '--import',
        PRINT_PEAK,
        BIN,
        'ledger',
        'verify',
        EXPORT,
        '--json',
      ])),
  );
  rmSync(EXPORT);
  const { ok, records, reason } = JSON.parse(run.stdout);
  if (!ok) throw new Error(reason);
  report('parsing and hashing each line', seconds(floor));
  report(
    `ledger verify, ${records} records`,
    seconds(elapsed),
    atMost(elapsed, floor, 4),
    `peak ${within(Number(run.stderr) / 1000, 200, ' MB')}`,
  );
}

async function byTheServer({ call }) {
  let elapsed;
  const verifying = timed(() => call('auditor', '/control/ledger/verify')).then((value) => (elapsed = value));
  const answers = [];
  for (; elapsed === undefined; await setTimeout(50))
    answers.push(await timed(() => call('approver', '/inbox')));
  report(
    'verified by the server',
    seconds(await verifying),
    `the Inbox meanwhile: p95 ${ms(percentile(answers, 0.95))}`,
  );
}

async function byTheBrowser({ url }) {
  await withBrowser(async (browser) => {
    const page = await coldPage(browser);
    await page.goto(`${url}/control/ledger`);
    const start = page.getByRole('button', { name: 'Verify in this browser' });
    await start.waitFor();
    let elapsed;
    const longTasks = await longTasksDuring(page, 100, async () => {
      await start.click();
      elapsed = await timed(() => page.getByText('The chain holds').waitFor({ timeout: 900_000 }));
    });
    report('verified in the browser', seconds(elapsed), longTasks);
  });
}

export async function measureLedger() {
  await ensureData();
  await withServer(FULL, async (server) => {
    for (const measure of [byTheCli, byTheServer, byTheBrowser]) await measure(server);
  });
}
