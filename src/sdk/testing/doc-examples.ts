import { readFileSync } from 'node:fs';

const DOCUMENTED_URL = 'http://127.0.0.1:4400';

/** The first code block of a language on a docs page, pointed at a test's own server. */
export function exampleIn(page, language, url) {
  const [, code] = new RegExp(`\`\`\`${language}\\n([^]*?)\`\`\``).exec(readFileSync(`docs/${page}`, 'utf8'));
  if (!code.includes(DOCUMENTED_URL)) throw new Error(`The example in ${page} no longer names its server.`);
  return code.replaceAll(DOCUMENTED_URL, url);
}
