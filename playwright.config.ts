import { defineConfig } from '@playwright/test';
import { findBrowser } from './scripts/find-browser.js';

export default defineConfig({
  testDir: 'e2e',
  globalSetup: ['./e2e/support/make-history.ts', './src/testing/postgres.ts'],
  fullyParallel: true,
  // Some tests wait for a time-out or a restart, which leaves a core free.
  workers: 3,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  timeout: 240_000,
  expect: { timeout: 20_000 },
  use: {
    viewport: { width: 1360, height: 860 },
    locale: 'en-GB',
    reducedMotion: 'reduce',
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
    launchOptions: {
      // The build that Playwright itself would download. It draws no toolbar, so a new window costs far less.
      executablePath: findBrowser(['chromium-headless-shell']),
      args: [
        '--disable-background-networking',
        '--disable-gpu',
        // Each page lives for seconds, which is too short for more processes to pay.
        '--in-process-gpu',
        '--disable-site-isolation-trials',
        '--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface',
      ],
    },
  },
});
