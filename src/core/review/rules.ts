import { countOf, listOf } from '../text/words.ts';
import { DAY_MS } from '../time/instant.ts';
import { figure, jsonIn, jsonLeaves, numberIn, quoted, timeIn, type Cell } from './cells.ts';
import { afterOf, beforeOf, mostExceptions, type NumberedRow } from './groups.ts';

/** One way in which a column's new values follow from its old ones. */
export interface Rule {
  /** To follow the column's name: "× 1.1". */
  text: string;
  kind: 'set' | 'add' | 'other';
  /** It says where a value changes, and not to what. */
  isLoose?: boolean;
  fits: (before: Cell, after: Cell, row: NumberedRow) => boolean;
}

const MOST_RULES = 4;
const ROWS_ASKED = 9;
const ROWS_TRIED = 120;

function numberRules(before: Cell, after: Cell, unit: number): Rule[] {
  const from = numberIn(before);
  const to = numberIn(after);
  if (from === undefined || to === undefined) return [];
  const giving =
    (compute: (number: number) => number, slackAt: (number: number) => number): Rule['fits'] =>
    (old, current) => {
      const a = numberIn(old);
      const b = numberIn(current);
      if (a === undefined || b === undefined) return old === current;
      return Math.abs(compute(a) - b) <= slackAt(b) + Math.abs(b) * 1e-12;
    };
  // A product may be rounded either way. Among small numbers, so much slack would fit anything.
  const rounding = (number: number): number => unit * (Math.abs(number) >= 100 * unit ? 0.999 : 0.5);
  const step = Number((to - from).toPrecision(10));
  const factors = [...new Set([2, 3, 4, 5].map((digits) => Number((to / from).toPrecision(digits))))];
  return [
    {
      text: `${step < 0 ? '−' : '+'} ${figure(Math.abs(step))}`,
      kind: 'add',
      fits: giving(
        (a) => a + step,
        () => 0,
      ),
    },
    ...factors
      .filter((factor) => Number.isFinite(factor) && factor !== 1 && factor !== 0)
      .map((factor): Rule => ({
        text: `× ${figure(factor)}`,
        kind: 'other',
        fits: giving((a) => a * factor, rounding),
      })),
  ];
}

function timeRules(before: Cell, after: Cell): Rule[] {
  const shiftOf = (old: Cell, current: Cell): number => (timeIn(current) ?? NaN) - (timeIn(old) ?? NaN);
  const monthOf = (cell: Cell): number => Number(cell?.slice(0, 4)) * 12 + Number(cell?.slice(5, 7));
  const shift = shiftOf(before, after);
  if (!shift) return [];
  const months = monthOf(after) - monthOf(before);
  const moved = (count: number, unit: string): string =>
    `${countOf(Math.abs(count), unit)} ${shift < 0 ? 'earlier' : 'later'}`;
  // A month after 31 January is the end of February.
  const sameDay = (old: Cell, current: Cell): boolean =>
    old?.slice(8, 10) === current?.slice(8, 10) ||
    (Number(old?.slice(8, 10)) > 28 && new Date((timeIn(current) ?? 0) + DAY_MS).getUTCDate() === 1);
  return [
    {
      text: months % 12 === 0 ? moved(months / 12, 'year') : moved(months, 'month'),
      kind: 'other',
      fits: (old, current) =>
        months !== 0 && monthOf(current) - monthOf(old) === months && sameDay(old, current),
    },
    {
      text: shift % DAY_MS === 0 ? moved(shift / DAY_MS, 'day') : moved(shift / 60_000, 'minute'),
      kind: 'other',
      fits: (old, current) => shiftOf(old, current) === shift,
    },
  ];
}

/** The keys that differ, with their new values. */
function jsonEdits(before: Cell, after: Cell): [string, string | undefined][] | undefined {
  const old = jsonIn(before);
  const current = jsonIn(after);
  if (!old || !current || Array.isArray(current)) return undefined;
  const was = jsonLeaves(old);
  const is = jsonLeaves(current);
  return [...new Set([...is.keys(), ...was.keys()])]
    .filter((path) => path !== '' && was.get(path) !== is.get(path))
    .sort()
    .map((path) => [path, is.get(path)]);
}

function jsonRules(edits: [string, string | undefined][]): Rule[] {
  const expected = JSON.stringify(edits);
  const paths = edits.map(([path]) => path);
  const phrases = edits.map(([path, value]) =>
    value ? `${path} set to ${value.slice(0, 60)}` : `${path} removed`,
  );
  if (edits.length === 0 || edits.length > 5) return [];
  return [
    {
      text: `has ${listOf(phrases, 'and')}`,
      kind: 'other',
      fits: (a, b) => JSON.stringify(jsonEdits(a, b)) === expected,
    },
    {
      text: `changes in ${listOf(paths, 'and')}`,
      isLoose: true,
      kind: 'other',
      fits: (a, b) =>
        jsonEdits(a, b)
          ?.map(([path]) => path)
          .join() === paths.join(),
    },
  ];
}

const WORD = /[\p{L}\p{N}]/u;

function textRules(before: string, after: string): Rule[] {
  const giving = (text: string, compute: (old: string) => string): Rule => ({
    text,
    kind: 'other',
    fits: (old, current) => (old === null ? current === null : compute(old) === current),
  });
  const shortest = Math.min(before.length, after.length);
  let start = 0;
  let end = 0;
  while (start < shortest && before[start] === after[start]) start++;
  while (start + end < shortest && before.at(-1 - end) === after.at(-1 - end)) end++;
  // Whole words read better than "old" in "oldname".
  while (start > 0 && WORD.test(before.charAt(start - 1))) start--;
  while (end > 0 && WORD.test(before.charAt(before.length - end))) end--;
  // A short word may stand elsewhere in other rows, so it is also tried with the word that follows it.
  const next = /^\P{L}*\p{L}*/u.exec(before.slice(before.length - end))?.[0] ?? '';
  const replacements = ['', next].map((context) =>
    [before, after].map((text) => text.slice(start, text.length - end) + context),
  );
  const tail = after.slice(before.length);
  const head = after.slice(0, after.length - before.length);
  return [
    giving('in lower case', (old) => old.toLowerCase()),
    giving('in upper case', (old) => old.toUpperCase()),
    giving('without outer spaces', (old) => old.trim()),
    giving(`gains ${quoted(tail)} at its end`, (old) => old + tail),
    giving(`gains ${quoted(head)} at its start`, (old) => head + old),
    ...replacements.flatMap(([from, to = '']) =>
      from ? giving(`has ${quoted(from)} replaced by ${quoted(to)}`, (old) => old.split(from).join(to)) : [],
    ),
  ];
}

/** Every rule that could explain one row, the simplest first. */
function guesses(row: NumberedRow, column: string, unit: number): Rule[] {
  const before = beforeOf(row, column);
  const after = afterOf(row, column);
  if (before === after) return [];
  const edits = jsonEdits(before, after);
  const computed = [
    ...numberRules(before, after, unit),
    ...timeRules(before, after),
    ...jsonRules(edits ?? []),
  ];
  const sources = Object.keys(row.before ?? {}).filter((name) => after && beforeOf(row, name) === after);
  return [
    { text: `set to ${quoted(after)}`, kind: 'set', fits: (_old, current) => current === after },
    ...computed,
    ...(computed.length === 0 && before && after ? textRules(before, after) : []),
    ...sources.map((name): Rule => ({
      text: `copied from ${name}`,
      kind: 'other',
      fits: (_old, current, each) => current === beforeOf(each, name),
    })),
  ];
}

function spread<Item>(items: readonly Item[], count: number): readonly Item[] {
  if (items.length <= count) return items;
  return Array.from(
    { length: count },
    (_, index) => items[Math.floor((index * items.length) / count)] as Item,
  );
}

/** The smallest step between a column's numbers: 0.01 for money. */
function unitOf(rows: readonly NumberedRow[], column: string): number {
  const decimals = spread(rows, ROWS_TRIED).map(
    (row) => /\.(\d+)$/.exec(afterOf(row, column) ?? '')?.[1]?.length ?? 0,
  );
  return 10 ** -Math.max(...decimals);
}

/**
 * The few rules that explain most of a column's changes, each with its rows, and the rows that are left. Rules
 * are guessed from some rows and tried on a sample, so only the best is ever run on all of them.
 */
export function rulesFor(
  rows: readonly NumberedRow[],
  column: string,
): { rules: Map<Rule, NumberedRow[]>; rest: readonly NumberedRow[] } {
  const fits = (rule: Rule, row: NumberedRow): boolean =>
    rule.fits(beforeOf(row, column), afterOf(row, column), row);
  const isChanged = (row: NumberedRow): boolean => beforeOf(row, column) !== afterOf(row, column);
  const limit = mostExceptions(rows.length);
  const unit = unitOf(rows, column);
  const rules = new Map<Rule, NumberedRow[]>();
  let rest = rows;
  while (rules.size < MOST_RULES && rest.length > limit) {
    const sample = spread(rest, ROWS_TRIED);
    const changed = rest.filter(isChanged);
    const guessed = spread(changed, ROWS_ASKED).flatMap((row) =>
      guesses(row, column, unit).filter((rule) => fits(rule, row)),
    );
    const distinct = guessed.filter((rule, at) => guessed.findIndex(({ text }) => text === rule.text) === at);
    // A loose rule must explain clearly more, or it would swallow the very rows that break the exact one.
    const handicap = (rule: Rule): number => (rule.isLoose ? mostExceptions(sample.length) : 0);
    const scores = distinct.map((rule) => sample.filter((row) => fits(rule, row)).length - handicap(rule));
    const best = distinct[scores.indexOf(Math.max(...scores))];
    const fitting: NumberedRow[] = [];
    const left: NumberedRow[] = [];
    for (const row of rest) (best && fits(best, row) ? fitting : left).push(row);
    // A few rows can agree by chance, so a second rule needs more of them than the first.
    if (!best || fitting.filter(isChanged).length <= Math.max(limit, rules.size === 0 ? 1 : 4)) break;
    rules.set(best, fitting);
    rest = left;
  }
  const [first = []] = rules.values();
  return rest.length <= limit || first.length > rows.length / 2
    ? { rules, rest }
    : { rules: new Map(), rest: rows };
}
