/** A piece of SQL text. It serves to split, bind and show SQL. What may run is judged by the database's own grammar. */
export interface Token {
  kind: 'string' | 'number' | 'parameter' | 'word' | 'other';
  text: string;
  start: number;
  end: number;
  /** How many brackets are open around it. */
  depth: number;
}

const TOKEN = new RegExp(
  [
    String.raw`(?<skip>\s+|--.*|/\*[^]*?(?:\*/|$))`,
    String.raw`(?<string>'(?:[^']|'')*')`,
    String.raw`[eE]'(?:[^'\\]|\\[^]|'')*'|[xXbB]'\w*'|(?<tag>\$(?:[a-zA-Z_]\w*)?\$)[^]*?(?:\k<tag>|$)`,
    '"(?:[^"]|"")*"|`[^`]*`|::|\\$\\d+',
    String.raw`(?<parameter>:[a-z]\w*)`,
    String.raw`(?<number>\d+(?:\.\d+)?(?![\w.]))`,
    String.raw`(?<word>[\p{L}\p{N}_][\p{L}\p{N}_$]*)|\.\d+|[^]`,
  ].join('|'),
  'gu',
);
const KINDS = ['string', 'number', 'parameter', 'word'] as const;

/** Without spaces and comments. */
export function tokensOf(sql: string): Token[] {
  const tokens: Token[] = [];
  let depth = 0;
  for (const { 0: text, index: start, groups = {} } of sql.matchAll(TOKEN)) {
    if (groups.skip) continue;
    if (text === ')') depth -= 1;
    const kind = KINDS.find((name) => groups[name]) ?? 'other';
    tokens.push({ kind, text, start, end: start + text.length, depth });
    if (text === '(') depth += 1;
  }
  return tokens;
}

/** Each statement, without its semicolon or the comments around it. */
export function splitStatements(sql: string): string[] {
  const statements: Token[][] = [[]];
  for (const token of tokensOf(sql)) {
    if (token.text === ';') statements.push([]);
    else statements.at(-1)?.push(token);
  }
  return statements
    .filter(({ length }) => length > 0)
    .map((all) => sql.slice(all[0]?.start, all.at(-1)?.end));
}

/** The SQL with some of its tokens replaced. `replacement` gives undefined for one that stays. */
export function replaceTokens(sql: string, replacement: (token: Token) => string | undefined): string {
  let text = '';
  let done = 0;
  for (const token of tokensOf(sql)) {
    const replaced = replacement(token);
    if (replaced !== undefined) [text, done] = [text + sql.slice(done, token.start) + replaced, token.end];
  }
  return text + sql.slice(done);
}

export function parametersInSql(sql: string): string[] {
  return [...new Set(tokensOf(sql).flatMap(({ kind, text }) => (kind === 'parameter' ? text.slice(1) : [])))];
}
