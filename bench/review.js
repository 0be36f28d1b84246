import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { corpus } from '#core/review/testing/corpus.ts';
import { measure } from '#core/review/testing/measure.ts';
import { createShop, priceRise } from '#server/change/writes/testing/shop.ts';
import { coldPage, longTasksDuring, timeToText, withBrowser } from './browser.js';
import { atMost, HOME, median, ms, report, timed, times, within, withServer } from './measure.js';

const ROWS = 50_000;
const LOADS = 5;
const FOUND = 'price becomes 11 times larger in 1 row';

export function measureFindings() {
  for (const [name, isHeldOut] of [
    ['used in making the findings', false],
    ['held out', true],
  ]) {
    const { writes, missed, falseAlarms } = measure(corpus().filter((each) => each.isHeldOut === isHeldOut));
    report(
      name,
      `${writes} writes`,
      `slips missed ${within((100 * missed.length) / writes, 5, '%')}`,
      `good writes warned of ${within((100 * falseAlarms.length) / writes, 5, '%')}`,
    );
    for (const line of missed) console.log(`    missed: ${line}`);
    for (const line of falseAlarms) console.log(`    warned: ${line}`);
  }
}

async function firstScreens(browser, small, large) {
  const moments = [
    ['first screen', 'Updates 1 row in products', 'Updates 50,000 rows in products'],
    ['every row hashed, findings shown', FOUND, FOUND],
  ];
  for (const [name, ...texts] of moments) {
    const samples = [[], []];
    // In turns, so that a slow moment of the machine falls on both alike. The first round only warms the server.
    for (let round = 0; round <= LOADS; round++) {
      for (const [at, url] of [small, large].entries())
        samples[at].push(await timeToText(browser, url, texts[at]));
    }
    const [one, many] = samples.map((each) => median(each.slice(1)));
    report(
      name,
      `1 row ${ms(one)}`,
      `50,000 rows ${ms(many)}`,
      name.includes('first') ? atMost(many, one, 2) : times(many, one),
    );
  }
}

async function mainThread(browser, url) {
  const page = await coldPage(browser);
  page.setDefaultTimeout(120_000);
  await page.goto(url);
  await page.getByText('Updates 50,000 rows in products').waitFor();
  report(
    'while the rows are hashed',
    await longTasksDuring(page, 100, () => page.getByText(FOUND).waitFor()),
  );
  await page.getByRole('button', { name: /^All rows/ }).click();
  await page.getByRole('cell', { name: 'Oak shelf 1', exact: true }).waitFor();
  // Waiting by role walks the whole page on its main thread, which would be counted.
  const shows = (text) =>
    page.waitForFunction(
      (wanted) => document.querySelector('[role=dialog]').textContent.includes(wanted),
      text,
    );
  const [search, price] = await Promise.all([
    page.getByRole('searchbox').elementHandle(),
    page.getByRole('button', { name: 'price' }).elementHandle(),
  ]);
  let elapsed;
  const tasks = await longTasksDuring(page, 100, async () => {
    await price.click();
    await price.click();
    await shows('Oak shelf 31337');
    await search.focus();
    await page.keyboard.type('shelf 43210', { delay: 60 });
    elapsed = await timed(() => shows('Oak shelf 43210'));
  });
  report('while they are sorted and searched', tasks, `last key to its row ${ms(elapsed)}`);
  await page.context().close();
}

export async function measureReview() {
  mkdirSync(HOME, { recursive: true });
  const folder = mkdtempSync(join(HOME, 'scratch-'));
  try {
    await withServer(join(folder, 'data'), async ({ url, call, openCase }) => {
      await call('admin', '/control/connectors', { id: 'shop', settings: createShop(folder, ROWS) });
      const { id } = await openCase('Prices');
      const gateOf = async (write) =>
        `${url}/gates/${(await call('agent', `/cases/${id}/writes`, write)).gate_id}`;
      const [small, large] = [await gateOf(priceRise(1, 1)), await gateOf(priceRise(ROWS, 31_337))];
      await withBrowser(async (browser) => {
        await firstScreens(browser, small, large);
        await mainThread(browser, large);
      });
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
