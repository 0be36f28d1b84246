import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** The Chromium named by CHROMIUM_PATH or found on PATH. Undefined leaves the choice to Playwright. */
export function findBrowser(preferred = []) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = [...preferred, ...NAMES].flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.CHROMIUM_PATH ?? candidates.find((path) => existsSync(path));
}
