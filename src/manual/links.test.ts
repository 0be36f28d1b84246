import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { PAGES, readPage } from '#sdk/testing/doc-examples.ts';

/** As GitHub makes it. */
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');

const linksIn = (page) =>
  [...readPage(page).prose.matchAll(/\]\(([^)]+)\)|\b(?:src|srcset)="([^"]+)"/g)]
    .map(([, link, image]) => link ?? image)
    .filter((link) => !/^https?:/.test(link));

function leadsSomewhere(page, link) {
  const [file, anchor] = link.split('#');
  const path = file ? join(dirname(page), file) : page;
  return existsSync(path) && (!anchor || readPage(path).headings.map(anchorOf).includes(anchor));
}

const sources = () =>
  ['api', 'bench', 'contracts', 'e2e', 'scripts', 'src']
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter((path) => /\.(tsx?|jsx?|yaml|json)$/.test(path));

const matchesIn = (paths, pattern) =>
  paths.flatMap((path) =>
    (readFileSync(path, 'utf8').match(pattern) ?? []).map((found) => ({ path, found })),
  );

it.each(PAGES)('every link in %s leads to a file and a heading that exist', (page) => {
  expect(linksIn(page).filter((link) => !leadsSomewhere(page, link))).toEqual([]);
});

it('the README links to every page', () => {
  const linked = ['README.md', ...linksIn('README.md')];
  expect(PAGES.filter((page) => !linked.includes(page))).toEqual([]);
});

it('the source names only pages that exist', () => {
  const mentions = matchesIn(sources(), /(?<![\w/])docs\/[\w-]+\.md(#[\w-]+)?/g);
  expect(mentions).not.toEqual([]);
  expect(mentions.filter(({ found }) => !leadsSomewhere('README.md', found))).toEqual([]);
});

it('no page or screen has people fetch the package by its name, which is not ours on any registry', () => {
  const fetching = /\b(npx|npm (install|i|exec))( -\S+)* countersign\b/g;
  expect(matchesIn([...PAGES, ...sources()], fetching)).toEqual([]);
});
