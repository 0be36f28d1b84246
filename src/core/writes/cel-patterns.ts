import type { Environment, ParseResult } from '@marcbachmann/cel-js';
import { RE2JS } from 're2js';

/** A string or a comment, which stays as it is, or a call of `matches`. */
const MATCHES =
  /\/\/.*|[rR]("""|'''|"|')[^]*?\1|("""|'''|"|')(?:\\[^]|[^\\])*?\2|\bmatches(?=(?:\s|\/\/.*\n)*\()/g;

/** CEL's patterns are RE2's, which match in linear time. The library uses JavaScript's, and lets nothing replace them. */
export function withRe2(environment: Environment): Environment {
  return environment.registerFunction('string.matches_re2(string): bool', (text: string, pattern: string) =>
    RE2JS.compile(pattern).matcher(text).find(),
  );
}

const MOST_KEPT = 1000;
const parsed = new WeakMap<Environment, Map<string, ParseResult>>();

/** Evaluates in an environment from `withRe2`, with every `matches` sent there. */
export function evaluateWithRe2(
  environment: Environment,
  source: string,
  variables: Parameters<Environment['evaluate']>[1],
): unknown {
  // Parsing and checking a condition takes far longer than evaluating it.
  const kept = parsed.get(environment) ?? new Map<string, ParseResult>();
  if (kept.size >= MOST_KEPT) kept.clear();
  const evaluate =
    kept.get(source) ??
    environment.parse(source.replace(MATCHES, (found) => (found === 'matches' ? 'matches_re2' : found)));
  parsed.set(environment, kept.set(source, evaluate));
  return evaluate(variables);
}
