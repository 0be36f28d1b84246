import type {
  Violation,
  WritePacket,
  WritePacketStep,
  WriteShape,
  WriteShapeArgument,
  WriteShapeOperand,
  WriteShapeParameter,
  WriteShapeStep,
} from '../../generated/api.ts';
import { parseInstant } from '../instant.ts';
import { isObject, pointerTo } from '../json.ts';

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

/** Every declared parameter is bound with its type, and there is no other. */
export function checkArguments(shape: WriteShape, given: Arguments): Violation[] {
  const declared = new Map(Object.entries(shape.parameters));
  const bound = new Map(Object.entries(given));
  return [...new Set([...declared.keys(), ...bound.keys()])].flatMap((name) => {
    const parameter = declared.get(name);
    const message = parameter ? faultOf(parameter, bound.get(name)) : 'is not a parameter of the shape';
    return message ? [{ pointer: pointerTo(['parameters', name]), rule: 'parameters_bound', message }] : [];
  });
}

export function isParameter(operand: WriteShapeOperand): operand is { param: string } {
  return isObject(operand);
}

export function parametersInPath(path: string): string[] {
  return [...path.matchAll(PLACEHOLDER)].map(([, name = '']) => name);
}

function bindStep({ count, ...step }: WriteShapeStep, given: Arguments): WritePacketStep {
  const bind = (operand: WriteShapeOperand): WriteShapeArgument =>
    isParameter(operand) ? (given[operand.param] ?? null) : operand;
  const bindAll = (operands: Record<string, WriteShapeOperand>): Arguments =>
    Object.fromEntries(Object.entries(operands).map(([name, operand]) => [name, bind(operand)]));
  const bindPath = (path: string): string =>
    path.replace(PLACEHOLDER, (_match, param: string) => encodeURIComponent(String(bind({ param }))));

  if (step.kind === 'http') {
    const { path, body, landed_path, ...fixed } = step;
    return {
      ...fixed,
      path: bindPath(path),
      ...(body && { body: bindAll(body) }),
      ...(landed_path && { landed_path: bindPath(landed_path) }),
    };
  }
  const { values, where, ...fixed } = step;
  return {
    ...fixed,
    ...(values && { values: bindAll(values) }),
    ...(where && { where: where.map((condition) => ({ ...condition, value: bind(condition.value) })) }),
  };
}

/** The shape's steps with each parameter replaced by its value. */
export function bindSteps(shape: WriteShape, given: Arguments): WritePacketStep[] {
  return shape.steps.map((step) => bindStep(step, given));
}
