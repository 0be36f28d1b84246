import { Environment } from '@marcbachmann/cel-js';
import type { Violation } from '#generated/api.ts';
import { unless } from './rule-checks.ts';

/** The variables of an expression, each with the names of its fields, or `any` when those are not known. */
type Scope = Record<string, readonly string[] | 'any'>;

/** Checks, without running it, that a CEL expression parses, names only what is in scope, and gives the right type. */
export function expressionFaults(
  expression: string,
  pointer: string,
  scope: Scope,
  gives: 'condition' | 'value',
): Violation[] {
  const environment = new Environment({ homogeneousAggregateLiterals: false });
  for (const [name, fields] of Object.entries(scope)) {
    if (fields === 'any') environment.registerVariable(name, 'dyn');
    else
      environment.registerVariable({
        name,
        schema: Object.fromEntries(fields.map((field) => [field, 'dyn'])),
      });
  }
  const { valid, type, error } = environment.check(expression);
  if (!valid) {
    return [
      { pointer, rule: 'invalid_expression', message: `is not valid CEL: ${error?.message.split('\n')[0]}` },
    ];
  }
  const fits = gives === 'value' || type === 'bool' || type === 'dyn';
  return unless(fits, 'invalid_expression', pointer, `must be true or false, but gives ${type}`);
}
