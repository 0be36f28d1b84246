import { excerpt } from './words.ts';

const MOST_WORDS = 10_000;
const WORD = /[\p{L}\p{N}]{1,60}/gu;
/** Scripts that do not set every word off with a space. */
const UNSPACED = String.raw`[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]`;
const UNSPACED_RUN = new RegExp(`(${UNSPACED}+)`, 'u');
const CHARACTERS_BEFORE_A_MATCH = 30;

/** Without letter case, accents or differences of width. */
const fold = (text: string): string =>
  text.normalize('NFKD').replace(/\p{M}/gu, '').normalize().toLowerCase();

/** Where a word may begin at any character, each character and the next one stand for a word. */
function split(text: string, pairsOf: (characters: string[]) => string[]): string[] {
  const words = (fold(text).match(WORD) ?? []).flatMap((word) =>
    word.split(UNSPACED_RUN).flatMap((part, index) => (index % 2 === 0 ? part || [] : pairsOf([...part]))),
  );
  return [...new Set(words)].slice(0, MOST_WORDS);
}

const pairs = (characters: string[]): string[] =>
  characters.map((each, at) => each + (characters[at + 1] ?? ''));

/** What a text is indexed under. Both stores index these same words, so a search finds the same on either. */
export function wordsOf(text: string): string[] {
  return split(text, pairs);
}

/** A text matches a query when each of these starts one of its words. */
export function termsOf(query: string): string[] {
  return split(query, (characters) => (characters.length > 1 ? pairs(characters).slice(0, -1) : characters));
}

/** The id that a query is, however it was typed: `cs 12` and `#CS-12` are `CS-12`. */
export function idIn(query: string): string | undefined {
  const [, prefix, number] = /^#?([a-z]{2})[\s\p{Pd}]?(\d{1,15})$/u.exec(fold(query).trim()) ?? [];
  return prefix && `${prefix.toUpperCase()}-${number}`;
}

/** Cuts a text so that every second piece is a word of the query. */
export function splitAtMatches(text: string, query: string): string[] {
  const words = query.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu);
  if (!words) return [text];
  const startsAWord = String.raw`(?:(?<![\p{L}\p{N}])|(?<=${UNSPACED})|(?=${UNSPACED}))`;
  return text.split(new RegExp(`${startsAWord}(${words.join('|')})`, 'iu'));
}

/** One line of a text, from a little before the first word that was searched for. */
export function excerptAround(text: string, query: string, length: number): string {
  const [before = '', match] = splitAtMatches(text, query);
  if (match === undefined || before.length <= CHARACTERS_BEFORE_A_MATCH) return excerpt(text, length);
  const words = new Intl.Segmenter(undefined, { granularity: 'word' }).segment(before);
  return excerpt(
    `…${text.slice(words.containing(before.length - CHARACTERS_BEFORE_A_MATCH)?.index).trimStart()}`,
    length,
  );
}
