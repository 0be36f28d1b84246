export type IdentifierKind = 'email' | 'phone' | 'account';

export interface Identifier {
  kind: IdentifierKind;
  /** As it was written: `text.slice(start, end)`. */
  value: string;
  start: number;
  end: number;
}

interface Finder {
  kind: IdentifierKind;
  /** Its first group is the identifier. Every repetition is bounded, so a search takes linear time. */
  pattern: RegExp;
  /** The leading part of the match that really is one, if any. */
  keep?: (match: string) => string | undefined;
}

const GAP = String.raw`[ \u00a0\u202f-]`;
const PHONE_GAP = String.raw`[ \u00a0\u202f.-]`;
// Digits inside a longer token belong to a hash, a reference, a version, a time or an amount.
const STARTS = String.raw`(?<![\p{L}\p{N}_+£$€]|[\p{L}\p{N}]-|\d[.:])`;
const ENDS = String.raw`(?![\p{L}\p{N}_]|[.:-]\d)`;
const LABEL_END = String.raw`\.?(?:[ _-]?(?:number|num|no|nr)\.?)?(?: (?:me|us))?(?: (?:is|was|on|at))?[\s:#="]{0,4}`;
const DATE_OR_AMOUNT = /^(?:\d{4}([.-])\d\d\1\d\d|\d\d?([.-])\d\d?\2\d{4})(?!\d)|^\+?[\d ]+\.\d\d?$/;

const digitsOf = (text: string): string => text.replace(/\D/g, '');
const standalone = (source: string): RegExp => new RegExp(`${STARTS}(${source})${ENDS}`, 'dgiu');
const labelled = (labels: string, source: string): RegExp =>
  new RegExp(`(?<!\\p{L})(?:${labels})${LABEL_END}(${source})${ENDS}`, 'dgiu');

function withDigits(least: number, most: number): (match: string) => boolean {
  return (match) => {
    const { length } = digitsOf(match);
    return length >= least && length <= most && !DATE_OR_AMOUNT.test(match);
  };
}

/** A pattern cannot tell where a number in groups ends, so groups are dropped from the end until it is valid. */
function longest(isValid: (candidate: string) => boolean): Finder['keep'] {
  return (match) =>
    [...match.matchAll(/\S+/g)]
      .map((group) => match.slice(0, group.index + group[0].length))
      .findLast(isValid);
}

/** ISO 13616: with the first four characters moved to the end and letters as numbers, it is 1 modulo 97. */
function isIban(candidate: string): boolean {
  const compact = candidate.replace(/[\s-]/g, '');
  const digits = [...(compact.slice(4) + compact.slice(0, 4))].map((character) => parseInt(character, 36));
  return compact.length >= 15 && BigInt(digits.join('')) % 97n === 1n;
}

function isCardNumber(candidate: string): boolean {
  const digits = [...digitsOf(candidate)].reverse().map((digit, index) => Number(digit) * (1 + (index % 2)));
  const luhnSum = digits.reduce((sum, digit) => sum + (digit > 9 ? digit - 9 : digit), 0);
  return digits.length >= 15 && luhnSum % 10 === 0;
}

/** Where two overlap, the earlier one in this list wins. */
const FINDERS: Finder[] = [
  {
    kind: 'email',
    pattern:
      /(?<![\p{L}\p{N}])([\p{L}\p{N}][\p{L}\p{N}._%+'’-]{0,63}@(?:[\p{L}\p{N}-]{1,63}\.){1,8}\p{L}{2,24})(?!\p{L})/dgu,
    keep: (match) => (/@\dx\.(?:png|jpe?g|webp|gif)$/i.test(match) ? undefined : match),
  },
  {
    kind: 'account',
    pattern: standalone(String.raw`[a-z]{2}\d\d(?:${GAP}?[a-z\d]{4}){2,7}(?:${GAP}?[a-z\d]{1,3})?`),
    // One hex id in 97 would pass the checksum.
    keep: longest((candidate) => !/^[\da-f-]+$/.test(candidate) && isIban(candidate)),
  },
  {
    kind: 'account',
    pattern: standalone(String.raw`[2-6]\d{3}(?:(?:${GAP}?\d{4}){3}|${GAP}?\d{6}${GAP}?\d{5})`),
    keep: longest(isCardNumber),
  },
  // A sort code and an account number.
  { kind: 'account', pattern: standalone(String.raw`\d\d-\d\d-\d\d,? \d{8}`) },
  {
    kind: 'account',
    pattern: labelled('account|acct|a/c|sort code|card', String.raw`\d(?:${GAP}?\d){5,24}`),
    keep: longest(withDigits(6, 19)),
  },
  {
    kind: 'phone',
    pattern: standalone(String.raw`\(?(?:\+|00)[1-9](?:\)?${PHONE_GAP}?\(?\d){7,16}`),
    keep: longest((candidate) => withDigits(candidate.includes('+') ? 8 : 12, 15)(candidate)),
  },
  // National numbers: with a leading zero, or in the North American groups.
  {
    kind: 'phone',
    pattern: standalone(String.raw`\(?0[1-9](?:\)?${PHONE_GAP}?\d){8,10}`),
    keep: longest(withDigits(10, 12)),
  },
  {
    kind: 'phone',
    pattern: standalone(
      String.raw`(?:1${PHONE_GAP})?(?:\([2-9]\d\d\) ?|[2-9]\d\d${PHONE_GAP})\d{3}${PHONE_GAP}\d{4}`,
    ),
  },
  {
    kind: 'phone',
    pattern: labelled(
      '(?:tele)?phone|tel|mobile|cell|fax|call|ring',
      String.raw`\(?\d(?:\)?${PHONE_GAP}?\d){6,16}`,
    ),
    keep: longest(withDigits(7, 15)),
  },
];

/**
 * The e-mail addresses, phone numbers and account numbers in a text, in order and never overlapping.
 * A bare run of digits is one only when its form, its checksum or the word before it says so.
 */
export function findIdentifiers(text: string): Identifier[] {
  const found: Identifier[] = [];
  const taken = new Uint8Array(text.length);
  for (const { kind, pattern, keep } of FINDERS) {
    const search = new RegExp(pattern);
    for (let match = search.exec(text); match; match = search.exec(text)) {
      const [start = 0, matchEnd] = match.indices?.[1] ?? [];
      const value = keep ? keep(text.slice(start, matchEnd)) : match[1];
      const end = start + (value?.length ?? 1);
      // What `keep` dropped may be the beginning of the next one.
      search.lastIndex = end;
      if (!value || taken.subarray(start, end).includes(1)) continue;
      taken.fill(1, start, end);
      found.push({ kind, value, start, end });
    }
  }
  return found.sort((a, b) => a.start - b.start);
}
