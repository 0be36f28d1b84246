import { excerptAround } from '#core/text/search-words.ts';

const LENGTH = 180;

/** The text without its headings and marks, from a little before the first word that was searched for. */
export function excerptOf(markdown: string, search: string): string {
  const text = markdown
    .replace(/^(?:#+ |```).*$/gm, '')
    .trim()
    // A paragraph or an item with no full stop would run into the next.
    .replace(/(?<=[\p{L}\p{N}])\n(?=\n|[-*] |\d+\. )/gu, ' ·\n')
    .replace(/^[ \t]*(?:[-*>]|\d+\.) |[*`|\\]|-{3,}/gm, '');
  return excerptAround(text, search, LENGTH);
}
