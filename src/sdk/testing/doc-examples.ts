import { mkdirSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';

export const DOCUMENTED_URL = 'http://127.0.0.1:4400';

export const PAGES = [
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

const HEADING_OR_BLOCK =
  /^#+ (?<title>.+)$|^(?<indent> *)(?<fence>```+|~~~+)(?<language>.*)\n(?<code>[^]*?)^ *\k<fence>$/gm;

/** A page's headings, its fenced blocks, and its text without those blocks. */
export function readPage(path) {
  const [headings, blocks] = [[], []];
  const prose = readFileSync(path, 'utf8').replace(HEADING_OR_BLOCK, (found, ...rest) => {
    const { title, indent, language, code } = rest.at(-1);
    if (title) headings.push(title);
    else
      blocks.push({
        heading: headings.at(-1),
        language,
        code: code.replace(new RegExp(`^${indent}`, 'gm'), ''),
      });
    return title ? found : '';
  });
  return { headings, blocks, prose };
}

/** Every block's code, by a name such as `mcp.md: Limits (json)`. A second under one heading is `(json 2)`. */
export function everyBlock() {
  const named = new Map();
  for (const page of PAGES) {
    for (const { heading, language, code } of readPage(page).blocks) {
      const nameOf = (place) => `${basename(page)}: ${heading} (${language}${place > 1 ? ` ${place}` : ''})`;
      let place = 1;
      while (named.has(nameOf(place))) place++;
      named.set(nameOf(place), code);
    }
  }
  return named;
}

/** The first code block of a language on a docs page, or under one of its headings. */
export function blockIn(page, language, heading = undefined) {
  const block = readPage(`docs/${page}`).blocks.find(
    (each) => each.language === language && each.heading === (heading ?? each.heading),
  );
  if (!block) throw new Error(`${page} has no such ${language} block.`);
  return block.code;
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
