// Finds a person's values in stored text, however their words are spaced, cased or punctuated.

export const ERASED = '[erased]';

const WORD = /[\p{L}\p{N}\p{M}]+/gu;
/** In stored JSON, a line break is a backslash and a letter. */
const GAP = String.raw`(?:\\[nrt]|[^\p{L}\p{N}]){0,8}`;
/** Other scripts put no space between words. */
const SPACED = String.raw`[\p{Script=Latin}\p{Script=Greek}\p{Script=Cyrillic}\p{N}]`;

export const wordsInValue = (value: string): string[] => value.normalize('NFC').match(WORD) ?? [];

function sourceOf(value: string): string {
  const words = wordsInValue(value);
  const isSpaced = (edge: string): boolean => new RegExp(edge, 'u').test(words.join(''));
  return [
    isSpaced(`^${SPACED}`) ? String.raw`(?:(?<!${SPACED})|(?<=\\[nrt]))` : '',
    words.join(GAP),
    isSpaced(`${SPACED}$`) ? `(?!${SPACED})` : '',
  ].join('');
}

export class Mentions {
  readonly #pattern: RegExp;

  constructor(readonly values: readonly string[]) {
    const longestFirst = values.toSorted((a, b) => b.length - a.length);
    this.#pattern = new RegExp(longestFirst.map(sourceOf).join('|') || '(?!)', 'giu');
  }

  areIn(text: string): boolean {
    return text.normalize('NFC').search(this.#pattern) >= 0;
  }

  /** In a JSON document it changes only strings, so that what is left can still be read. */
  eraseFrom(text: string, isJson: boolean): string {
    const erase = (part: string): string =>
      this.areIn(part) ? part.normalize('NFC').replace(this.#pattern, ERASED) : part;
    if (!isJson || !this.areIn(text)) return erase(text);
    return text.replace(/"(?:[^"\\]|\\.)*"/g, (literal) =>
      JSON.stringify(erase(JSON.parse(literal) as string)),
    );
  }
}
