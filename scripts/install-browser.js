import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { findBrowser } from './find-browser.js';

const succeeds = (command) => spawnSync(command, { shell: true, stdio: 'inherit' }).status === 0;
const canUseApt = process.getuid?.() === 0 && existsSync('/etc/debian_version');

const ready =
  findBrowser() !== undefined ||
  existsSync(chromium.executablePath()) ||
  (canUseApt && succeeds('apt-get update -qq && apt-get install -y -qq chromium')) ||
  succeeds('npx playwright install chromium');

if (!ready) {
  console.error(
    'The browser tests need Chromium, and it could not be installed. Run `sudo apt-get install chromium`,\n' +
      'or set CHROMIUM_PATH to a Chrome or Chromium that you have, then run `npm test` again.',
  );
  process.exit(1);
}
