import { excerpt } from '../../../core/words.ts';

const LENGTH = 180;
const WORDS_BEFORE_A_MATCH = 6;

/** The text without its headings and marks, from a little before the first word that was searched for. */
export function excerptOf(markdown: string, search: string): string {
  const words = markdown
    .replace(/^(?:#+ |```).*$/gm, '')
    .replace(/^[ \t]*(?:[-*>]|\d+\.) |[*`|\\]|-{3,}/gm, '')
    .split(/\s+/)
    .filter(Boolean);
  const sought = search.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const match = words.findIndex((word) => sought.some((start) => word.toLowerCase().includes(start)));
  const from = Math.max(0, match - WORDS_BEFORE_A_MATCH);
  return excerpt(`${from > 0 ? '…' : ''}${words.slice(from, from + LENGTH).join(' ')}`, LENGTH);
}
