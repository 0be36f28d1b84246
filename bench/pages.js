import { setTimeout } from 'node:timers/promises';
import { serveEmptyPage, serveTemporal } from './baselines.js';
import { coldPage, longTasksDuring, timeToText, withBrowser } from './browser.js';
import { ensureData, FULL, TENTH } from './data.js';
import { atLeast, atMost, median, ms, percentile, report, within, withServer } from './measure.js';

const LOADS = 9;
const FLOOD = { perSecond: 200, seconds: 10 };

async function coldLoads(browser, { url }, { short, long }) {
  const [empty, temporal] = [await serveEmptyPage(), await serveTemporal()];
  const pages = {
    empty,
    short: { ...short, url: `${url}/cases/${short.id}` },
    long: { ...long, url: `${url}/cases/${long.id}` },
    ...(temporal && { temporalShort: temporal.short, temporalLong: temporal.long }),
  };
  const samples = Object.fromEntries(Object.keys(pages).map((name) => [name, []]));
  try {
    // In turns, so that a slow moment of the machine falls on all alike. The first round only warms the servers.
    for (let round = 0; round <= LOADS; round++) {
      for (const [name, page] of Object.entries(pages))
        samples[name].push(await timeToText(browser, page.url, page.newest));
    }
  } finally {
    await Promise.all([empty.close(), temporal?.close()]);
  }
  const of = (name) => median(samples[name].slice(1));
  report('cold load, empty page', ms(of('empty')));
  report(
    'cold load, case of 50 cards',
    ms(of('short')),
    `${atMost(of('short'), of('empty'), 1.4)} the empty page`,
  );
  report(
    'cold load, case of 100,000 cards',
    ms(of('long')),
    `${atMost(of('long'), of('short'), 1.3)} the 50 cards`,
  );
  if (!temporal) return report("cold load, Temporal's UI", 'skipped: no `temporal` on PATH');
  report(
    "cold load, Temporal's UI at 50 events",
    ms(of('temporalShort')),
    `${atLeast(of('temporalShort'), of('short'), 5)} our 50 cards`,
  );
  report(
    "cold load, Temporal's UI at 2,000 events",
    ms(of('temporalLong')),
    `${atLeast(of('temporalLong'), of('long'), 20)} our 100,000 cards`,
  );
}

async function openLive(browser, url) {
  const page = await coldPage(browser);
  await page.goto(url);
  await page.getByRole('status', { name: 'Connection' }).getByText('Live').waitFor();
  await page.getByRole('article').first().waitFor();
  return page;
}

async function scriptSizes(browser, { url }, { short }) {
  for (const [name, path] of [
    ['a case', `/cases/${short.id}`],
    ['the Inbox', '/inbox'],
  ]) {
    const page = await openLive(browser, url + path);
    const scripts = await page.evaluate(() =>
      performance
        .getEntriesByType('resource')
        .filter(({ name }) => name.endsWith('.js'))
        .map(({ encodedBodySize }) => encodedBodySize),
    );
    report(
      `script for ${name}`,
      `${within(scripts.reduce((sum, size) => sum + size) / 1000, 220, ' kB')} in ${scripts.length} files`,
    );
    await page.context().close();
  }
}

async function heapAfterScrolling(browser, { url }, { long }) {
  const page = await openLive(browser, `${url}/cases/${long.id}`);
  await page.getByRole('region', { name: 'Cards' }).evaluate(async (scroller) => {
    const topCard = () => Number(/Card (\d+)/.exec(scroller.textContent)?.[1] ?? Infinity);
    for (const start = topCard(); topCard() > start - 10_000; await new Promise(requestAnimationFrame))
      scroller.scrollBy(0, -1.5 * scroller.clientHeight);
  });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('HeapProfiler.collectGarbage');
  report(
    'heap after scrolling through 10,000 cards',
    within((await devtools.send('Runtime.getHeapUsage')).usedSize / 1e6, 50, ' MB'),
  );
  await page.context().close();
}

async function flood(browser, { url, openCase, say }) {
  const { id } = await openCase('A flood of cards');
  const page = await openLive(browser, `${url}/cases/${id}`);
  const total = FLOOD.perSecond * FLOOD.seconds;
  let reads = 0;
  page.on('request', (request) => (reads += Number(request.url().includes('/api/'))));
  await page.getByRole('textbox', { name: 'Note' }).click();
  await page.evaluate(() => {
    window.keyDelays = [];
    addEventListener('keydown', ({ timeStamp }) =>
      requestAnimationFrame(() => window.keyDelays.push(performance.now() - timeStamp)),
    );
  });

  const longTasks = await longTasksDuring(page, 50, async () => {
    const typing = page.keyboard.type('x'.repeat(FLOOD.seconds * 8), { delay: 100 });
    const posts = [];
    for (const start = performance.now(); posts.length < total; await setTimeout(5)) {
      while (posts.length < Math.min(total, ((performance.now() - start) / 1000) * FLOOD.perSecond))
        posts.push(say(id, `Card ${posts.length + 1}`));
    }
    await Promise.all([typing, ...posts]);
  });
  await say(id, 'The last card');
  await page.getByText('The last card').waitFor();
  const keyToFrame = percentile(await page.evaluate(() => window.keyDelays), 0.95);
  report(
    `${FLOOD.perSecond} cards a second, while typing`,
    longTasks,
    `key to frame p95 ${ms(keyToFrame)}`,
    `${reads} reads for ${total} cards`,
  );
}

export async function measurePages() {
  const cases = await ensureData();
  await withBrowser(async (browser) => {
    await withServer(FULL, async (server) => {
      for (const measure of [coldLoads, scriptSizes, heapAfterScrolling])
        await measure(browser, server, cases);
    });
    await withServer(TENTH, (server) => flood(browser, server), { copy: true });
  });
}
