import { LIMITS } from '#core/service/limits.ts';
import { replaceTokens, splitStatements, tokensOf } from '#core/writes/sql-text.ts';
import type { StatementStep } from '#core/writes/steps.ts';
import { Refused } from '../result.ts';
import type { BoundSql, Parsed, Sql, Transaction } from './driver.ts';
import { otherUse } from './mentions.ts';
import { hasNoKey, notAllowed, outOfReach, PLAIN_STATEMENTS, tooManyRows } from './refusals.ts';

/** One statement of plain SQL that has passed the allow-list. */
export interface Statement extends Parsed {
  bound: BoundSql;
  /** A SELECT of the number of rows that it would match, where one can be derived. */
  counting?: BoundSql;
}

const MOST_STATEMENTS = 500;
const FIRST_WORDS = /^(insert|replace|update|delete|select|with|values|table|\()$/i;
const ADVICE: [RegExp, string][] = [
  [
    /^(begin|start|commit|end|rollback|abort|savepoint|release)$/i,
    'Leave it out: the statements of one write already run as one transaction.',
  ],
  [/^truncate$/i, 'Send DELETE, whose rows can be shown and put back.'],
  [/^copy$/i, 'Send INSERT to add rows, or SELECT to read them.'],
  [/^merge$/i, 'Send INSERT … ON CONFLICT, or separate statements.'],
  [
    /^(create|alter|drop|grant|revoke|comment)$/i,
    `Only rows can be changed here, not the schema. ${PLAIN_STATEMENTS}`,
  ],
  [/^(show|pragma|explain|describe)$/i, "Ask for the connector's schema, or send SELECT."],
];

function withArguments(text: string, given: StatementStep['arguments'] = {}): Sql {
  const byToken = new Map(Object.entries(given).map(([name, argument]) => [`:${name}`, argument]));
  return (bind) =>
    replaceTokens(text, (token) => {
      const argument = byToken.get(token.text);
      if (!argument) return undefined;
      const values = [argument.value].flat();
      // `IN ()` is no SQL, and `NOT IN (NULL)` would match nothing.
      if (values.length === 0) throw new Refused('rejected', `The list ${token.text} is empty.`);
      return values.map((value) => bind(value, argument.type)).join(', ');
    });
}

/** Cut from the statement's own text. It is only ever a quick way to a refusal, so a statement may do without. */
function countingText(text: string): string | undefined {
  const tokens = tokensOf(text).filter(({ depth }) => depth === 0);
  const words = tokens.map((token) => token.text.toLowerCase());
  const at = (...wanted: string[]): number =>
    words.findIndex((word, index) => wanted.includes(word) && words[index - 1] !== 'distinct');
  const verb = at('insert', 'update', 'delete');
  const where = at('where');
  const end = at('returning') < 0 ? words.length : at('returning');
  const between = (from: number, to: number): string => text.slice(tokens[from]?.start, tokens[to]?.start);
  const prefix = between(0, verb);
  if (verb < 0 || at('conflict', 'ignore', 'replace') >= 0) return undefined;
  if (words[verb] === 'insert')
    return at('select') < 0
      ? undefined
      : `${prefix} SELECT count(*) FROM (${between(at('select'), end)}\n) matched`;
  if (at('limit') >= 0) return undefined;

  const isUpdate = words[verb] === 'update';
  const others = at(isUpdate ? 'from' : 'using');
  const beforeWhere = where < 0 ? end : where;
  const target = isUpdate
    ? between(verb + 1, at('set'))
    : between(verb + 2, others < 0 ? beforeWhere : others);
  const condition = where < 0 ? '' : between(where, end);
  const joined =
    others < 0
      ? condition
      : `WHERE EXISTS (SELECT 1 FROM ${between(others + 1, beforeWhere)} ${condition}\n)`;
  return `${prefix} SELECT count(*) FROM ${target} ${joined}`;
}

/** A view is read as its own SELECT would be, so it can hide neither a table nor a function. */
async function parseThroughViews(
  transaction: Transaction,
  text: string,
  functions: readonly string[],
  depth = 0,
): Promise<Parsed> {
  const parsed = await transaction.parse(text, functions);
  for (const table of [...new Set(parsed.tables)]) {
    if (!table.view) {
      if (transaction.catalog.reaches(table)) continue;
      throw outOfReach(table.name);
    }
    if (depth > LIMITS.nesting) throw outOfReach(table.name);
    const inner = await parseThroughViews(transaction, table.view, functions, depth + 1).catch(
      (error: Refused) => {
        throw new Refused(error.code, `The view ${table.name} cannot be read. ${error.message}`);
      },
    );
    parsed.tables.push(...inner.tables);
    parsed.columns.push(...inner.columns);
    // Behind a view, a name may stand for any expression.
    parsed.mentions = [...parsed.mentions, ...inner.mentions].map(({ column }) => otherUse(column));
    parsed.readsAll ||= inner.readsAll;
    parsed.mayVary ||= inner.mayVary;
  }
  return parsed;
}

/** The trust boundary: SQL that nobody has approved yet runs only after it has passed here. */
export async function readStatements(
  transaction: Transaction,
  { sql, arguments: given }: Pick<StatementStep, 'sql' | 'arguments'>,
  functions: readonly string[],
): Promise<Statement[]> {
  const texts = splitStatements(sql);
  if (texts.length === 0) throw new Refused('rejected', `There is no statement in it. ${PLAIN_STATEMENTS}`);
  if (texts.length > MOST_STATEMENTS)
    throw new Refused(
      'too_large',
      `${texts.length} statements is above the limit of ${MOST_STATEMENTS}. Give one statement many rows.`,
    );

  const statements: Statement[] = [];
  for (const text of texts) {
    const tokens = tokensOf(text);
    const first = tokens[0]?.text ?? '';
    if (!FIRST_WORDS.test(first))
      throw notAllowed(
        first.toUpperCase().slice(0, 40),
        ADVICE.find(([words]) => words.test(first))?.[1] ?? PLAIN_STATEMENTS,
      );
    if (tokens.some(({ depth }) => depth > LIMITS.nesting))
      throw new Refused('too_large', `Its brackets are nested deeper than the limit of ${LIMITS.nesting}.`);

    const bound = transaction.bind(withArguments(text, given));
    const parsed = await parseThroughViews(transaction, bound.text, functions);
    for (const { table, action } of parsed.writes) {
      if (table.view) throw notAllowed(`A write to the view ${table.name}`, 'Write to the table behind it.');
      if (action !== 'insert' && table.key.length === 0) throw hasNoKey(table);
    }
    const counting = parsed.writes.length === 1 && parsed.returning ? countingText(text) : undefined;
    statements.push({
      ...parsed,
      bound,
      counting: counting ? transaction.bind(withArguments(counting, given)) : undefined,
    });
  }
  return statements;
}

/** Refuses a statement that matches too many rows before it has changed one. */
export async function requireWithinLimit(
  transaction: Transaction,
  counting: BoundSql | undefined,
): Promise<void> {
  const count = (counting && (await transaction.count(counting))) ?? 0;
  if (count > LIMITS.writeRows) throw tooManyRows(count);
}
