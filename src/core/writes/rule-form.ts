// The conditions that a form can edit, and their CEL. Any other condition is edited as text.
import { countOf, listOf, spaced } from '../text/words.ts';

/** Each list asks for any of its items, and an empty one for nothing. */
export interface RuleTerms {
  on: 'writes' | 'reads';
  connectors: string[];
  operations: string[];
  tables: string[];
  columns: string[];
  findings: string[];
  moreRowsThan?: number;
}

export const ANY_WRITE: RuleTerms = {
  on: 'writes',
  connectors: [],
  operations: [],
  tables: [],
  columns: [],
  findings: [],
};

const LISTS = ['operations', 'tables', 'columns', 'findings'] as const;
const QUOTED = String.raw`'((?:[^'\\]|\\.)*)'`;

const quote = (text: string): string => `'${text.replace(/['\\]/g, '\\$&')}'`;
const anyOf = (tests: string[]): string[] => (tests.length > 1 ? [`(${tests.join(' || ')})`] : tests);

export function conditionOf(terms: RuleTerms): string {
  return [
    terms.on === 'reads' ? "form == ''" : "form != ''",
    ...anyOf(terms.connectors.map((id) => `connector == ${quote(id)}`)),
    ...LISTS.flatMap((list) => anyOf(terms[list].map((item) => `${quote(item)} in ${list}`))),
    ...(terms.moreRowsThan === undefined ? [] : [`rows > ${terms.moreRowsThan}`]),
  ].join(' && ');
}

/** Undefined unless the form would write this very condition, so that opening a rule never changes its meaning. */
export function termsOfCondition(when: string): RuleTerms | undefined {
  const tests = [
    ...when.matchAll(
      new RegExp(`(form [!=]= '')|connector == ${QUOTED}|${QUOTED} in (\\w+)|rows > (\\d+)`, 'g'),
    ),
  ];
  const unquote = (text?: string): string[] => (text === undefined ? [] : [text.replace(/\\(.)/g, '$1')]);
  const terms: RuleTerms = {
    ...ANY_WRITE,
    on: when.startsWith("form == ''") ? 'reads' : 'writes',
    connectors: tests.flatMap((test) => unquote(test[2])),
  };
  for (const list of LISTS) terms[list] = tests.flatMap((test) => (test[4] === list ? unquote(test[3]) : []));
  const rows = tests.find((test) => test[5])?.[5];
  if (rows) terms.moreRowsThan = Number(rows);
  return conditionOf(terms) === when ? terms : undefined;
}

export function describeTerms({
  on,
  connectors,
  operations,
  tables,
  columns,
  findings,
  moreRowsThan,
}: RuleTerms): string {
  const any = (words: string, items: string[]): string =>
    items.length > 0 ? ` ${words} ${listOf(items, 'or')}` : '';
  return [
    `Any ${operations.length > 0 ? listOf(operations, 'or') : on.slice(0, -1)}`,
    any('in', connectors),
    any('on', tables),
    any('that touches', columns),
    moreRowsThan === undefined ? '' : ` of more than ${countOf(moreRowsThan, 'row')}`,
    any('with the finding', findings.map(spaced)),
  ].join('');
}
