import type { WritePacket, WriteShape, WriteShapeParameter } from '#generated/api.ts';
import { stepText } from './preview.ts';
import { replaceTokens, splitStatements, tokensOf, type Token } from './sql-text.ts';
import { matchedBy } from './steps.ts';

/** A value in a write's SQL that could differ the next time. */
export interface Literal {
  start: number;
  text: string;
  /** Suggested, after the column that it stands beside. */
  name: string;
  type: WriteShapeParameter['type'];
}

const KEYWORDS = /^(in|not|like|ilike|between|and|or|is|then|else|when|values|select|limit)$/i;
/** After a type's name, a string is part of the syntax, and no parameter can take its place. */
const TYPE_NAMES = /^(interval|date|time|timestamp|timestamptz|escape)$/i;

export function sqlOf({ steps }: Pick<WritePacket, 'steps'>): string {
  return steps.flatMap((step) => splitStatements(stepText(step))).join(';\n');
}

function typeOf({ kind, text }: Token): Literal['type'] {
  if (kind === 'number') return text.includes('.') ? 'decimal' : 'integer';
  return /^'\d{4}-\d\d-\d\d'$/.test(text) ? 'date' : 'text';
}

export function literalsOf(sql: string): Literal[] {
  const taken = new Map<string, number>();
  let column = 'value';
  return tokensOf(sql).flatMap((token, index, tokens) => {
    const { kind, text, start } = token;
    if ((kind === 'word' || text.startsWith('"')) && !KEYWORDS.test(text)) column = text;
    if (/^values$/i.test(text)) column = 'value';
    if ((kind !== 'string' && kind !== 'number') || TYPE_NAMES.test(tokens[index - 1]?.text ?? '')) return [];
    const plain =
      column
        .toLowerCase()
        .replace(/[^a-z\d_]+/g, '_')
        .replace(/^[^a-z]+|_+$/g, '')
        .slice(0, 50) || 'value';
    const count = (taken.get(plain) ?? 0) + 1;
    taken.set(plain, count);
    return { start, text, type: typeOf(token), name: count > 1 ? `${plain}_${count}` : plain };
  });
}

/** The steps and parameters of a shape that does what this write did, with the `chosen` values left open. */
export function templateOf(
  packet: Pick<WritePacket, 'steps' | 'changes'>,
  chosen: readonly Literal[],
  isCountFixed: boolean,
): Pick<WriteShape, 'steps' | 'parameters'> {
  const names = new Map(chosen.map(({ start, name }) => [start, `:${name}`]));
  const sql = replaceTokens(sqlOf(packet), ({ start }) => names.get(start));
  const count = String(packet.changes.reduce((sum, change) => sum + matchedBy(change), 0));
  return {
    parameters: Object.fromEntries(chosen.map(({ name, type }) => [name, { type }])),
    steps: [{ kind: 'statement', sql, ...(isCountFixed && { count }) }],
  };
}
