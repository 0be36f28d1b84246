import { labelledOffsets } from './identifier-labels.ts';

export type IdentifierKind = 'email' | 'phone' | 'account';

export interface Identifier {
  kind: IdentifierKind;
  /** As it was written: `text.slice(start, end)`. */
  value: string;
  start: number;
  end: number;
}

interface Finder {
  /** A reference is no identifier. It is found so that no later finder takes it for one. */
  kind: IdentifierKind | 'reference';
  /** Every repetition is bounded, so a search takes linear time. A sticky one is tried only after its label. */
  pattern: RegExp;
  /** The leading part of the match that really is one, if any. */
  keep?: (match: string) => string | undefined;
}

const GAP = '[ -]';
const PHONE_GAP = '[ .-]';
// Digits inside a longer token belong to a hash, a reference, a version, a time or an amount.
const STARTS = String.raw`(?<![\p{L}\p{N}_+£$€]|[\p{L}\p{N}]-|\d[.:])`;
const ENDS = String.raw`(?![\p{L}\p{N}_]|[.:-]\d)`;
const DATE_OR_AMOUNT = /^(?:\d{4}([.-])\d\d\1\d\d|\d\d?([.-])\d\d?\2\d{4})(?!\d)|^\+?[\d ]+\.\d\d?$/;
const AT = '(?:@|%40|&#0?64;)';
const UNSPACED = String.raw`[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}]`;
const TOUCHES_LATIN = new RegExp(String.raw`(?<=[a-zA-Z\d])${UNSPACED}|${UNSPACED}(?=[a-zA-Z\d+(])`, 'gu');
const FULL_WIDTH_SHIFT = 0xfee0;

const digitsOf = (text: string): string => text.replace(/\D/g, '');
const standalone = (source: string): RegExp => new RegExp(`${STARTS}${source}${ENDS}`, 'giu');
const labelled = (source: string): RegExp => new RegExp(`${source}${ENDS}`, 'yu');

/** With plain digits, spaces and hyphens, and a gap where a script leaves none. Every offset stays as it was. */
function plainly(text: string): string {
  if (!/[\u0080-\uffff]/.test(text)) return text;
  return text
    .replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - FULL_WIDTH_SHIFT))
    .replace(/[\u00a0\u2009\u202f\u3000]/g, ' ')
    .replace(/[\u2010-\u2013\u2212]/g, '-')
    .replace(TOUCHES_LATIN, (letter) => '"'.repeat(letter.length));
}

function hasDigits(match: string, least: number, most: number): boolean {
  const { length } = digitsOf(match);
  return length >= least && length <= most && !DATE_OR_AMOUNT.test(match);
}

/** A pattern cannot tell where a number in groups ends, so groups are dropped from the end until it is valid. */
function longest(isValid: (candidate: string) => boolean): Finder['keep'] {
  return (match) => {
    for (let end = match.length; end > 0; end = match.lastIndexOf(' ', end - 1))
      if (isValid(match.slice(0, end))) return match.slice(0, end);
    return undefined;
  };
}

/** Appends a digit, or a letter as its two digits, to a number that is kept modulo 97. */
function append97(remainder: number, code: number): number {
  return (code <= 0x39 ? remainder * 10 + code - 0x30 : remainder * 100 + (code | 0x20) - 0x57) % 97;
}

/** ISO 13616: with its first four characters moved to the end, it is 1 modulo 97. One pass tries every length. */
function leadingIban(match: string): string | undefined {
  let remainder = 0;
  let length = 4;
  let end = 0;
  for (let at = 4; at < match.length; at++) {
    if (match[at] === ' ' || match[at] === '-') continue;
    remainder = append97(remainder, match.charCodeAt(at));
    if (++length < 15 || (match[at + 1] ?? ' ') !== ' ') continue;
    let whole = remainder;
    for (let first = 0; first < 4; first++) whole = append97(whole, match.charCodeAt(first));
    if (whole === 1) end = at + 1;
  }
  // One hex id in 97 would pass the checksum.
  return /^[\da-f-]*$/.test(match.slice(0, end)) ? undefined : match.slice(0, end);
}

/** Whether the digits add up to a multiple of ten, once every second one from the right has been weighed. */
function hasCheckDigit(digits: string, weigh: (digit: number) => number): boolean {
  let sum = 0;
  for (let at = 0; at < digits.length; at++)
    sum += (digits.length - at) % 2 === 0 ? weigh(Number(digits[at])) : Number(digits[at]);
  return sum % 10 === 0;
}

const isCardNumber = (candidate: string): boolean =>
  hasDigits(candidate, 15, 16) &&
  hasCheckDigit(digitsOf(candidate), (digit) => (digit > 4 ? digit * 2 - 9 : digit * 2));

/** UPC, EAN and GTIN. */
const isBarcode = (candidate: string): boolean =>
  /^\d{12,14}$/.test(candidate) && hasCheckDigit(candidate, (digit) => digit * 3);

/** Where two overlap, the earlier one in this list wins. */
const FINDERS: Finder[] = [
  {
    kind: 'email',
    // With a path after it, it names a folder or a repository on a host.
    pattern: new RegExp(
      String.raw`(?<![\p{L}\p{N}])[\p{L}\p{N}][\p{L}\p{N}._%+'’-]{0,63}${AT}(?:[\p{L}\p{N}-]{1,63}\.){1,8}\p{L}{2,24}(?!\p{L})(?::~?/|:[\w./-]{1,200}\.git\b)?`,
      'gu',
    ),
    keep: (match) => (/^git@|:|@\dx\.(?:png|jpe?g|webp|gif)$/i.test(match) ? undefined : match),
  },
  {
    kind: 'account',
    pattern: standalone(String.raw`[a-z]{2}\d\d(?:${GAP}?[a-z\d]{4}){2,7}(?:${GAP}?[a-z\d]{1,3})?`),
    keep: leadingIban,
  },
  {
    kind: 'account',
    pattern: standalone(String.raw`[2-6]\d{3}(?:(?:${GAP}?\d{4}){3}|${GAP}?\d{6}${GAP}?\d{5})`),
    keep: (match) => (isCardNumber(match) ? match : undefined),
  },
  // A sort code and an account number.
  { kind: 'account', pattern: standalone(String.raw`\d\d-\d\d-\d\d,? \d{8}`) },
  {
    kind: 'account',
    pattern: labelled(String.raw`\d(?:${GAP}?\d){5,24}`),
    keep: longest((candidate) => hasDigits(candidate, 6, 19)),
  },
  { kind: 'reference', pattern: labelled(String.raw`\d{10,20}`) },
  {
    kind: 'phone',
    pattern: standalone(String.raw`\(?(?:\+|00)[1-9](?:\)?${PHONE_GAP}?\(?\d){7,16}`),
    keep: longest(
      (candidate) => hasDigits(candidate, candidate.includes('+') ? 8 : 12, 15) && !isBarcode(candidate),
    ),
  },
  // National numbers: with a leading zero, or in the North American groups.
  {
    kind: 'phone',
    pattern: standalone(String.raw`\(?0[1-9](?:\)?${PHONE_GAP}?\d){8,10}`),
    keep: longest((candidate) => hasDigits(candidate, 10, 12) && !isBarcode(candidate)),
  },
  {
    kind: 'phone',
    pattern: standalone(
      String.raw`(?:1${PHONE_GAP})?(?:\([2-9]\d\d\) ?|[2-9]\d\d${PHONE_GAP})\d{3}${PHONE_GAP}\d{4}`,
    ),
  },
  {
    kind: 'phone',
    pattern: labelled(String.raw`\(?\d(?:\)?${PHONE_GAP}?\d){6,16}`),
    // An export that took the column for numbers ends each with ".0".
    keep: longest((candidate) => hasDigits(candidate.replace(/\.0$/, ''), 7, 15)),
  },
];

/** As `a@b.cd`, or six digits after "account". */
const SHORTEST = 6;
const HAS_AT = new RegExp(AT);
const HAS_DIGITS = /\d\d/;

/**
 * The e-mail addresses, phone numbers and account numbers in a text, in order and never overlapping.
 * A bare run of digits is one only when its form, its checksum or its label says so: the word before it,
 * the heading of its column, or the `key` that the text stands under.
 */
export function findIdentifiers(written: string, key = ''): Identifier[] {
  if (written.length < SHORTEST) return [];
  const text = plainly(written);
  const hasAt = HAS_AT.test(text);
  const hasDigitRun = HAS_DIGITS.test(text);
  if (!hasAt && !hasDigitRun) return [];
  const labels = hasDigitRun ? labelledOffsets(text, key) : [];
  const found: Identifier[] = [];
  const taken = new Uint8Array(text.length);

  function take({ kind, pattern, keep }: Finder, from: number): number | undefined {
    pattern.lastIndex = from;
    const match = pattern.exec(text);
    if (!match) return undefined;
    const start = match.index;
    const kept = keep ? keep(match[0]) : match[0];
    // What `keep` dropped may be the beginning of the next one.
    const end = start + (kept?.length ?? (kind === 'email' ? match[0].length : 1));
    if (!kept || taken.subarray(start, end).includes(1)) return end;
    taken.fill(1, start, end);
    if (kind !== 'reference') found.push({ kind, value: written.slice(start, end), start, end });
    return end;
  }

  for (const finder of FINDERS) {
    if (!(finder.kind === 'email' ? hasAt : hasDigitRun)) continue;
    if (finder.pattern.sticky) {
      for (const [offset, label] of labels) if (label === finder.kind) take(finder, offset);
    } else {
      for (let from: number | undefined = 0; from !== undefined;) from = take(finder, from);
    }
  }
  return found.sort((a, b) => a.start - b.start);
}

/** The text with something else in place of each identifier that was found in it. */
export function replaceIdentifiers(
  text: string,
  found: readonly Identifier[],
  standIn: (identifier: Identifier) => string,
): string {
  const pieces = found.map((each, index) => text.slice(found[index - 1]?.end, each.start) + standIn(each));
  return [...pieces, text.slice(found.at(-1)?.end)].join('');
}
