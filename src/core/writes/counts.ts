import { Environment } from '@marcbachmann/cel-js';
import type { Violation, WriteShape, WriteShapeParameter, WriteShapeStep } from '#generated/api.ts';
import { LIMITS } from '../service/limits.ts';
import { celMessage, expressionFault } from './cel.ts';
import type { Arguments } from './parameters.ts';
import { countRows } from './steps.ts';

// A count is arithmetic on a few parameters. Loops would let its author keep the server busy.
const LOOP = /\.\s*(all|exists|exists_one|map|filter|bind|matches)\s*\(/;
const base = new Environment({ limits: { maxAstNodes: 60 } });

function celType({ type, list, nullable }: WriteShapeParameter): string {
  const item = type === 'integer' ? 'int' : type === 'boolean' ? 'bool' : 'string';
  if (list) return `list<${item}>`;
  return nullable ? 'dyn' : item;
}

function environmentOf(shape: WriteShape): Environment {
  const fields = Object.entries(shape.parameters).map(
    ([name, parameter]) => [name, celType(parameter)] as const,
  );
  return base.clone().registerVariable({ name: 'params', schema: Object.fromEntries(fields) });
}

/** A Map, because the library would misread an object with a parameter named `constructor`. */
function celArguments(shape: WriteShape, given: Arguments): Map<string, unknown> {
  const toInt = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(toInt);
    return typeof value === 'string' || typeof value === 'number' ? BigInt(value) : value;
  };
  return new Map(
    Object.entries(given).map(([name, value]) => [
      name,
      shape.parameters[name]?.type === 'integer' ? toInt(value) : value,
    ]),
  );
}

/** Plain SQL need not state its count, and a revert never does. */
export function countExpressionOf(step: WriteShapeStep): string | undefined {
  return step.kind === 'restore' ? undefined : step.kind === 'tool' ? '1' : step.count;
}

export function checkCountExpressions(shape: WriteShape): Violation[] {
  const environment = environmentOf(shape);
  return shape.steps.map(countExpressionOf).flatMap((count, index) => {
    if (count === undefined) return [];
    const message =
      /\/\//.test(count) || LOOP.test(count)
        ? 'must be plain arithmetic on the parameters'
        : expressionFault(environment, count, 'int');
    return message ? [{ pointer: `/steps/${index}/count`, rule: 'count_expression', message }] : [];
  });
}

/** Each step's count for these arguments, or why there is none. A step that states none counts what it `matched`. */
export function evaluateCounts(
  shape: WriteShape,
  given: Arguments,
  matched: readonly number[] = [],
): { counts: number[] } | { fault: string } {
  const [invalid] = checkCountExpressions(shape);
  if (invalid) return { fault: `a count ${invalid.message}` };
  try {
    const environment = environmentOf(shape);
    const params = celArguments(shape, given);
    const counts = shape.steps.map(countExpressionOf).map((count, index) => {
      if (count === undefined) return matched[index] ?? 0;
      const value: unknown = environment.evaluate(count, { params });
      if (typeof value === 'bigint' && value >= 0) return Number(value);
      throw new Error(`${count} does not give a whole number of rows`);
    });
    const stated = counts.filter((_count, index) => shape.steps[index]?.kind === 'sql');
    const total = stated.reduce((sum, count) => sum + count, 0);
    return total > LIMITS.writeRows
      ? { fault: `${countRows(total)} is above the limit of ${countRows(LIMITS.writeRows)} for one write` }
      : { counts };
  } catch (error) {
    return { fault: celMessage(error) };
  }
}
