import unhomoglyph from 'unhomoglyph';

export interface LookAlike {
  character: string;
  /** Such as "the Cyrillic letter". */
  name: string;
}

const SCRIPTS = ['Latin', 'Cyrillic', 'Greek', 'Armenian', 'Cherokee', 'Coptic', 'Lisu'].map(
  (name) => [name, new RegExp(String.raw`\p{sc=${name}}`, 'u')] as const,
);
export const ASCII = /^[\t\n\r -~]*$/;
const ADDRESS = /@[^.]+\.|:\/\/|^www\./;

const prototypes = new Map<string, string>();

/** The library tries some 6,000 alternatives at each character, so each is asked about once. */
function prototypeOf(character: string): string {
  const prototype = prototypes.get(character) ?? unhomoglyph(character);
  prototypes.set(character, prototype);
  return prototype;
}

/** Two texts look alike when their skeletons are equal (Unicode TS 39, section 4). */
export function skeletonOf(text: string): string {
  let skeleton = '';
  for (const character of text.normalize('NFD')) skeleton += prototypeOf(character);
  return skeleton.normalize('NFD');
}

const scriptOf = (character: string): string | undefined =>
  SCRIPTS.find(([, letters]) => letters.test(character))?.[0];
const passesForAscii = (character: string): boolean =>
  !ASCII.test(character) && /^[a-z\d]+$/i.test(prototypeOf(character));

function impostorIn(word: string, isInAddress: boolean): string | undefined {
  const letters = [...word];
  // In an address, a whole word can be forged from another script, or from rare Latin letters.
  if (isInAddress && ASCII.test(skeletonOf(word))) return letters.find(passesForAscii);
  const latin = letters.filter((letter) => scriptOf(letter) === 'Latin');
  const cyrillic = letters.filter((letter) => scriptOf(letter) === 'Cyrillic');
  if (latin.length === 0) return undefined;
  if (cyrillic.length > latin.length)
    return (
      latin.find((letter) => cyrillic.length > 1 && /[aceopxyABCEHKMOPTX]/.test(letter)) ??
      cyrillic.find(passesForAscii)
    );
  const isForeign = (letter: string): boolean =>
    (scriptOf(letter) ?? 'Latin') !== 'Latin' || /[\u{1D400}-\u{1D7FF}]/u.test(letter);
  return letters.find((letter) => isForeign(letter) && passesForAscii(letter));
}

/** A letter that passes for one of the script around it. Accents, and whole words in any script, are none. */
export function lookAlikeIn(text: string): LookAlike | undefined {
  if (ASCII.test(text)) return undefined;
  for (const token of text.split(/\s+/).filter((each) => !ASCII.test(each))) {
    const isAddress = token.length < 2000 && ADDRESS.test(token) && /[a-z]/i.test(token);
    for (const word of token.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []) {
      const character = impostorIn(word, isAddress);
      if (!character) continue;
      const script = scriptOf(character);
      return { character, name: script ? `the ${script} letter` : 'the symbol' };
    }
  }
  return undefined;
}
