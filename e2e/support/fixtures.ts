import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { spawnServer } from '#cli/testing/serve-process.ts';
import { apiClient, shortcuts } from '#server/testing/api-client.ts';
import { warmServer } from './warm-server.ts';

export { expect };

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };

export const test = base.extend({
  /** For `test.use`: `{ demo: false }` gives a real installation, and `env` its environment. */
  serve: [{}, { option: true }],

  /** The built server, under a prefix, on data of its own. */
  async server({ serve: { demo = true, env, args = [] } }, use, testInfo) {
    const dataDir = mkdtempSync(join(tmpdir(), 'countersign-e2e-'));
    if (demo) cpSync(process.env.MOCK_HISTORY, dataDir, { recursive: true });
    const start = (port) =>
      (env ? spawnServer : warmServer)(
        [...(demo ? ['--demo'] : []), '--port', port, '--data', dataDir, '--base-path', '/console', ...args],
        env,
      );
    let running = await start('0');
    let isTouched = false;
    const { url } = running;
    const as = (persona) => apiClient(url, `demo-${persona}`);
    await use({
      url,
      dataDir,
      as,
      ...shortcuts(as),
      /** No later test gets a process that this one may have changed. */
      pid() {
        isTouched = true;
        return running.pid;
      },
      output: () => running.output(),
      /** Kills the server with no warning, and starts it again on the same port and data. */
      async restart(whileDown = async () => {}) {
        await running.kill('SIGKILL');
        await whileDown();
        running = await start(new URL(url).port);
      },
    });
    const isReusable = running.giveBack && !isTouched && testInfo.status === 'passed';
    await (isReusable ? running.giveBack() : running.kill());
    rmSync(dataDir, { recursive: true });
  },

  /**
   * Opens a page as a persona (or as nobody, for null), in a browser context of its own. The test fails if
   * that page throws, breaks its content security policy, or asks for anything outside the server's prefix
   * and `alsoAllow`.
   */
  async visit({ browser, server }, use) {
    const contexts = [];
    const faults = [];
    await use(
      async (persona, path, { alsoAllow = [], before = async () => {}, guide = false, ...options } = {}) => {
        const localStorage = guide ? [] : [{ name: 'countersign.guide', value: 'dismissed' }];
        const storageState = { cookies: [], origins: [{ origin: new URL(server.url).origin, localStorage }] };
        const context = await browser.newContext({ storageState, ...options });
        contexts.push(context);
        const allowed = [server.url, 'blob:', 'data:', ...alsoAllow];
        context.on(
          'request',
          (request) =>
            allowed.some((prefix) => request.url().startsWith(prefix)) ||
            faults.push(`asked for ${request.url()}`),
        );
        context.on('weberror', (error) => faults.push(error.error().stack));
        context.on(
          'console',
          (message) => /Content Security Policy/i.test(message.text()) && faults.push(message.text()),
        );
        const page = await context.newPage();
        await before(page);
        const url = new URL(server.url + path);
        if (persona) url.searchParams.set('as', persona);
        await page.goto(url.href);
        return page;
      },
    );
    // A page reads again by itself, so a test's route may be in the middle of an answer when the test ends.
    const routed = contexts.flatMap((context) => [context, ...context.pages()]);
    await Promise.all(routed.map((each) => each.unrouteAll({ behavior: 'ignoreErrors' })));
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults).toEqual([]);
  },
});

export async function expectLive(page) {
  await expect(page.getByRole('status', { name: 'Connection' })).toHaveText('Live');
}

const AXE = readFileSync(new URL(import.meta.resolve('axe-core/axe.min.js')), 'utf8');

/** Holds the page, as it is now, to WCAG 2.2 AA. */
export async function expectAccessible(page) {
  await expect(page.getByRole('status', { name: 'Loading' })).toHaveCount(0);
  if (await page.evaluate(() => !('axe' in window))) await page.evaluate(`${AXE};0`);
  // Describing each element that passes would take most of the time.
  const options = {
    runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'],
    resultTypes: ['violations'],
  };
  const violations = await page.evaluate(async (given) => (await window.axe.run(given)).violations, options);
  expect(
    violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`),
    ),
  ).toEqual([]);
}

export async function expectNoSidewaysScroll(page) {
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}

/** Presses a button that downloads a file, and gives the file's path. */
export async function saveFrom(button) {
  const [download] = await Promise.all([button.page().waitForEvent('download'), button.click()]);
  return download.path();
}
