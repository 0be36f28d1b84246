import { mkdirSync, mkdtempSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';

const DOCUMENTED_URL = 'http://127.0.0.1:4400';

/** The first code block of a language on a docs page, or under one of its headings. */
export function blockIn(page, language, heading = '') {
  const text = readFileSync(`docs/${page}`, 'utf8');
  return new RegExp(`# ${heading}[^]*?\`\`\`${language}\\n([^]*?)\`\`\``).exec(text)[1];
}

/** In the checkout, where an example finds this package and its dependencies by name. The caller removes it. */
export function exampleFolder() {
  mkdirSync('.countersign', { recursive: true });
  return mkdtempSync(resolve('.countersign/example-'));
}

/** That block, pointed at a test's own server. */
export function exampleIn(page, language, url, heading) {
  const code = blockIn(page, language, heading);
  if (!code.includes(DOCUMENTED_URL)) throw new Error(`The example in ${page} no longer names its server.`);
  return code.replaceAll(DOCUMENTED_URL, url);
}
