/** What the words before a number, or the heading above it, say that it is. */
type Label = 'phone' | 'account' | 'reference';

const WORDS: Record<Label, string> = {
  phone: '(?:tele|cell|mobile|home|work|contact|customer)?phone|tel|mobile|cell|fax|call|ring',
  account: '(?:bank)?account|acct|a/c|sort[ _-]?code|card',
  reference: 'order|invoice|barcode|ean|upc|gtin|isbn|sku|serial|tracking|policy|ticket|ref|reference',
};
const LABELS = Object.keys(WORDS) as Label[];
const NUMBER = String.raw`\.?(?:[ _-]?(?:number|num|no|nr)s?\.?)?`;
// An order's id is its number, while an account's id is only a key in a table.
const ANY_LABEL = String.raw`(?<!\p{L})(?:(?<phone>${WORDS.phone})|(?<account>${WORDS.account})|(?<reference>${WORDS.reference})(?:[ _-]?id)?)${NUMBER}`;

const IN_PROSE = new RegExp(
  String.raw`${ANY_LABEL}(?: (?:me|us))?(?: (?:is|was|on|at))?[\s:#="'>*]{0,6}(?=[\d(])`,
  'giu',
);
const AS_NAME = new RegExp(String.raw`${ANY_LABEL}(?:[ _-]?(?:\d|#|home|work|\(.*\)))?[\s:"*]*$`, 'iu');
const LONGEST_NAME = 40;
const DELIMITERS = [',', ';', '\t', '|'];

const labelIn = (match: RegExpExecArray | null): Label | undefined =>
  LABELS.find((label) => match?.groups?.[label]);

/** Of a JSON key or a column's heading. */
function labelOfName(name: string): Label | undefined {
  if (name.length < 3 || name.length > LONGEST_NAME) return undefined;
  return labelIn(AS_NAME.exec(name.replace(/(?<=[a-z])(?=[A-Z])/g, ' ')));
}

/** Reads the text as a table with this delimiter. Where it is none, no heading has a number below it. */
function labelColumns(text: string, delimiter: string, labels: Map<number, Label>): void {
  const cells = new RegExp(
    `( *(?:"[^"]*"){0,1000}[^${delimiter}\\r\\n]*)([${delimiter}]|\\r\\n?|\\n|$)`,
    'g',
  );
  let headings: (Label | undefined)[] = [];
  let column = 0;
  for (const { 1: cell = '', 2: ending, index } of text.matchAll(cells)) {
    const isRowEnd = ending !== delimiter;
    // A line of prose ends a table. A blank line does not, nor a short word in a table of one column.
    if (column === 0 && isRowEnd && cell.trim().length > (headings.length > 1 ? 0 : LONGEST_NAME))
      headings = [];
    const heading = headings[column];
    const beforeNumber = /^[ "']*(?=[\d(][\d ().-]{5})/.exec(cell)?.[0];
    if (heading && beforeNumber !== undefined) labels.set(index + beforeNumber.length, heading);
    const named = heading ?? labelOfName(cell);
    if (named) headings[column] = named;
    column = isRowEnd ? 0 : column + 1;
  }
}

/** The offsets at which a labelled number may start. `name` is the key that the whole text stands under. */
export function labelledOffsets(text: string, name: string): Map<number, Label> {
  const labels = new Map<number, Label>();
  const named = labelOfName(name);
  if (named) labels.set(text.search(/\S/), named);
  // Not `matchAll`, which copies the pattern for each of a document's many short texts.
  for (let match; (match = IN_PROSE.exec(text));) {
    const label = labelIn(match);
    // The last heading of a table says nothing about the first cell of the next line.
    const isHeading = label === 'reference' || DELIMITERS.includes(text.charAt(match.index - 1));
    if (label && !(isHeading && /[\r\n]/.test(match[0]))) labels.set(match.index + match[0].length, label);
  }
  if (!/[\r\n]/.test(text)) return labels;
  for (const delimiter of DELIMITERS)
    if (delimiter === ',' || text.includes(delimiter)) labelColumns(text, delimiter, labels);
  return labels;
}
