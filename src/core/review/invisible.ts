const DRAWS_NOTHING = String.raw`(?![\t\n\r])[\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}\p{Zl}\p{Zp}]`;
const JOINING_LETTER = String.raw`[\p{scx=Arabic}\p{scx=Devanagari}\p{scx=Bengali}\p{scx=Kannada}\p{scx=Malayalam}\p{scx=Sinhala}\p{scx=Tamil}\p{scx=Telugu}]`;

/** Where such a character is part of the spelling: inside an emoji, or between letters that it joins or parts. */
const IN_ITS_PLACE = [
  String.raw`(?<=\p{Extended_Pictographic})[\uFE0E\uFE0F]`,
  String.raw`(?<=[\d#*])\uFE0F(?=\u20E3)`,
  String.raw`(?<=\p{Extended_Pictographic}[\uFE0F\p{Emoji_Modifier}]?)\u200D(?=\p{Extended_Pictographic})`,
  String.raw`(?<=${JOINING_LETTER})[\u200C\u200D](?=${JOINING_LETTER})`,
].join('|');

/** The flags of England, Scotland and Wales are spelt with tags, which anywhere else hide text. */
const FLAG_TAGS = String.raw`\u{E0067}\u{E0062}(?:\u{E0065}\u{E006E}\u{E0067}|\u{E0073}\u{E0063}\u{E0074}|\u{E0077}\u{E006C}\u{E0073})\u{E007F}`;
const IN_A_FLAG = String.raw`(?<=(?=\u{1F3F4}${FLAG_TAGS})\u{1F3F4}[\u{E0061}-\u{E007A}]{0,5})[\u{E0061}-\u{E007F}]`;

/** Captures one character that draws nothing, and so could hide or reorder what a text says. */
export const INVISIBLE = new RegExp(`((?=${DRAWS_NOTHING})(?!${IN_ITS_PLACE}|${IN_A_FLAG})[^])`, 'u');

export function codeOf(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`;
}
