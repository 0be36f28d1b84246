import { Environment } from '@marcbachmann/cel-js';
import { isObject } from '../json/json.ts';
import { evaluateWithRe2, withRe2 } from '../writes/cel-patterns.ts';
import { celMessage } from '../writes/cel.ts';

const environment = withRe2(
  new Environment({ unlistedVariablesAreDyn: true, homogeneousAggregateLiterals: false }),
);

/** JSON has one kind of number and CEL two. A whole number is an int, so that `count + 1` works. */
function toCel(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(toCel);
  if (isObject(value)) return new Map(Object.entries(value).map(([key, each]) => [key, toCel(each)]));
  return Number.isSafeInteger(value) ? BigInt(value as number) : value;
}

function fromCel(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(fromCel);
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (!isObject(value)) return value;
  const entries = value instanceof Map ? [...(value as Map<string, unknown>)] : Object.entries(value);
  return Object.fromEntries(entries.map(([key, each]) => [key, fromCel(each)]));
}

function valueOf(expression: string, scope: object): unknown {
  return fromCel(evaluateWithRe2(environment, expression, toCel(scope) as Map<string, unknown>));
}

/** A condition that cannot be evaluated does not hold, and says why. */
export function testCondition(expression: string, scope: object): { holds: boolean; error?: string } {
  try {
    const holds = valueOf(expression, scope);
    return typeof holds === 'boolean'
      ? { holds }
      : { holds: false, error: 'It gave neither true nor false.' };
  } catch (error) {
    return { holds: false, error: celMessage(error) };
  }
}

/** Replaces each `{"$cel": "…"}` by its value. Throws if one has none. */
export function fillIn(template: unknown, scope: object): unknown {
  if (Array.isArray(template)) return template.map((each) => fillIn(each, scope));
  if (!isObject(template)) return template;
  if (typeof template.$cel === 'string') return valueOf(template.$cel, scope);
  return Object.fromEntries(Object.entries(template).map(([key, each]) => [key, fillIn(each, scope)]));
}
