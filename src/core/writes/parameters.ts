import type {
  Violation,
  WritePacket,
  WritePacketStep,
  WriteShape,
  WriteShapeArgument,
  WriteShapeOperand,
  WriteShapeParameter,
  WriteShapeStep,
  WriteShapeValue,
} from '#generated/api.ts';
import { parseInstant } from '../time/instant.ts';
import { isObject, pointerTo } from '../json/json.ts';
import { parametersInSql } from './sql-text.ts';

export type Arguments = WritePacket['parameters'];

const PLACEHOLDER = /\{([^{}]*)\}/g;

function isInteger(value: unknown): boolean {
  if (typeof value !== 'string') return Number.isSafeInteger(value);
  return /^-?\d{1,19}$/.test(value) && BigInt.asIntN(64, BigInt(value)) === BigInt(value);
}

const textThat =
  (test: (text: string) => unknown) =>
  (value: unknown): boolean =>
    typeof value === 'string' && Boolean(test(value));

const TYPES: Record<WriteShapeParameter['type'], { wanted: string; accepts: (value: unknown) => boolean }> = {
  text: { wanted: 'text', accepts: textThat((text) => !text.includes('\0')) },
  integer: { wanted: 'a 64-bit integer (as a string when beyond 2^53)', accepts: isInteger },
  decimal: {
    wanted: 'a decimal string such as "412.50"',
    accepts: textThat((text) => /^-?\d+(\.\d+)?$/.test(text)),
  },
  boolean: { wanted: 'true or false', accepts: (value) => typeof value === 'boolean' },
  date: {
    wanted: 'a date such as "2027-03-01"',
    accepts: textThat((text) => parseInstant(`${text}T00:00:00Z`)),
  },
  timestamp: { wanted: 'an RFC 3339 time', accepts: textThat(parseInstant) },
};

function faultOf({ type, list, nullable }: WriteShapeParameter, value: unknown): string | undefined {
  const { wanted, accepts } = TYPES[type];
  if (value === undefined) return 'is declared by the shape but not bound';
  if (list)
    return Array.isArray(value) && value.every(accepts) ? undefined : `must be a list, each item ${wanted}`;
  return accepts(value) || (nullable && value === null) ? undefined : `must be ${wanted}`;
}

/** A body sends a number as a double, so one with more digits than that holds would not be what was given. */
function numberFaultOf(value: WriteShapeArgument | undefined): string | undefined {
  const digitsOf = (text: string): string => text.replace(/e.*|[-.]/g, '').replace(/^0+|0+$/g, '');
  const isExact = (item: unknown): boolean =>
    typeof item !== 'string' || digitsOf(item) === digitsOf(String(Number(item)));
  return [value].flat().every(isExact) ? undefined : 'has more digits than a JSON number keeps';
}

/** Every declared parameter is bound with its type, and there is no other. */
export function checkArguments(shape: WriteShape, given: Arguments): Violation[] {
  const declared = new Map(Object.entries(shape.parameters));
  const bound = new Map(Object.entries(given));
  const asNumbers = shape.steps
    .flatMap((step) => (step.kind === 'http' ? parametersInBody(step.body) : []))
    .flatMap(({ operand }) => (isSentAsNumber(operand) ? operand.param : []));
  return [...new Set([...declared.keys(), ...bound.keys()])].flatMap((name) => {
    const parameter = declared.get(name);
    const message = parameter
      ? (faultOf(parameter, bound.get(name)) ??
        (asNumbers.includes(name) ? numberFaultOf(bound.get(name)) : undefined))
      : 'is not a parameter of the shape';
    return message ? [{ pointer: pointerTo(['parameters', name]), rule: 'parameters_bound', message }] : [];
  });
}

export function isParameter(operand: unknown): operand is { param: string } {
  if (!isObject(operand)) return false;
  const { param, as, ...others } = operand;
  return (
    typeof param === 'string' && (as === undefined || as === 'number') && Object.keys(others).length === 0
  );
}

export function parametersInPath(path: string): string[] {
  return [...path.matchAll(PLACEHOLDER)].map(([, name = '']) => name);
}

/** In a request's body, a parameter may ask to be sent as a JSON number. */
export const isSentAsNumber = (operand: { param: string }): boolean => 'as' in operand;

/** Each place in a request's body, at any depth, where a parameter goes. */
export function parametersInBody(
  value: unknown,
  path: string[] = [],
): { path: string[]; operand: { param: string } }[] {
  if (isParameter(value)) return [{ path, operand: value }];
  if (value === null || typeof value !== 'object') return [];
  return Object.entries(value).flatMap(([name, inner]) => parametersInBody(inner, [...path, name]));
}

function bindBody(value: unknown, given: Arguments): unknown {
  if (isParameter(value)) {
    const argument = given[value.param] ?? null;
    const convert = (item: WriteShapeValue): unknown =>
      isSentAsNumber(value) && item !== null ? Number(item) : item;
    return Array.isArray(argument) ? argument.map(convert) : convert(argument);
  }
  if (Array.isArray(value)) return value.map((item) => bindBody(item, given));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, bindBody(inner, given)]));
}

function bindStep(template: WriteShapeStep, { parameters }: WriteShape, given: Arguments): WritePacketStep {
  if (template.kind === 'restore' || template.kind === 'tool') return template;
  const { count, ...step } = template;
  const bind = (operand: WriteShapeOperand): WriteShapeArgument =>
    isParameter(operand) ? (given[operand.param] ?? null) : operand;
  const bindPath = (path: string): string =>
    path.replace(PLACEHOLDER, (_match, param: string) => encodeURIComponent(String(bind({ param }))));

  if (step.kind === 'statement') {
    const named = parametersInSql(step.sql);
    const used = Object.entries(parameters).filter(([name]) => named.includes(name));
    const bound = used.map(([param, { type }]) => [param, { type, value: bind({ param }) }] as const);
    return { ...step, ...(bound.length > 0 && { arguments: Object.fromEntries(bound) }) };
  }
  if (step.kind === 'http') {
    const { path, body, landed_path, ...fixed } = step;
    const fields = Object.entries(body ?? {}).map(([name, value]) => [name, bindBody(value, given)] as const);
    return {
      ...fixed,
      path: bindPath(path),
      ...(body && { body: Object.fromEntries(fields) }),
      ...(landed_path && { landed_path: bindPath(landed_path) }),
    };
  }
  const { values, where, ...fixed } = step;
  const assigned = Object.entries(values ?? {}).map(([name, operand]) => [name, bind(operand)] as const);
  return {
    ...fixed,
    ...(values && { values: Object.fromEntries(assigned) }),
    ...(where && { where: where.map((condition) => ({ ...condition, value: bind(condition.value) })) }),
  };
}

/** The shape's steps with each parameter replaced by its value. */
export function bindSteps(shape: WriteShape, given: Arguments): WritePacketStep[] {
  return shape.steps.map((step) => bindStep(step, shape, given));
}
