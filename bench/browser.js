import { chromium } from '@playwright/test';
import { findBrowser } from '../scripts/find-browser.js';
import { within } from './measure.js';

/** Runs `work` with a browser that can resolve no name, so that no page reaches past loopback. */
export async function withBrowser(work) {
  const args = [
    '--disable-background-networking',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  ];
  const browser = await chromium.launch({ executablePath: findBrowser(), args });
  return work(browser).finally(() => browser.close());
}

/** A page with an empty cache, signed in as an engineer. */
export async function coldPage(browser) {
  const context = await browser.newContext({ viewport: { width: 1360, height: 860 } });
  await context.addInitScript(() => location.host && localStorage.setItem('countersign.guide', 'dismissed'));
  await context.addCookies([
    { name: 'countersign_session', value: 'demo-engineer', url: 'http://127.0.0.1' },
  ]);
  return context.newPage();
}

/** Milliseconds from the start of navigation to the frame in which a text is first on the page. */
export async function timeToText(browser, url, wanted) {
  const page = await coldPage(browser);
  await page.addInitScript((text) => {
    window.shownAt = new Promise((resolve) => {
      const look = () =>
        document.body?.textContent.includes(text) && document.body.innerText.includes(text)
          ? resolve(performance.now())
          : requestAnimationFrame(look);
      look();
    });
  }, wanted);
  await page.goto(url, { waitUntil: 'commit' });
  const elapsed = await page.evaluate(() =>
    Promise.race([
      window.shownAt,
      new Promise((_, fail) => setTimeout(fail, 60_000, new Error('never shown'))),
    ]),
  );
  await page.context().close();
  return elapsed;
}

/** Counts the page's tasks over 50 ms while `work` runs, and sets the longest beside the limit. */
export async function longTasksDuring(page, limit, work) {
  await page.evaluate(() => {
    window.longTasks = [];
    new PerformanceObserver((list) =>
      window.longTasks.push(...list.getEntries().map(({ duration }) => duration)),
    ).observe({ type: 'longtask' });
  });
  await work();
  const durations = await page.evaluate(() => window.longTasks);
  if (durations.length === 0) return `no task over 50 ms (at most ${limit} ms)`;
  const longest = Math.max(...durations);
  return `${durations.length} tasks over 50 ms, the longest ${within(longest, limit, ' ms')}`;
}
