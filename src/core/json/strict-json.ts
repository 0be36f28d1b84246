import { printParseErrorCode, visit, type JSONPath } from 'jsonc-parser';
import { pointerTo, type Json } from './json.ts';
import { LIMITS } from '../service/limits.ts';

export type JsonFault = 'syntax' | 'duplicate_key' | 'lone_surrogate' | 'inexact_number' | 'too_deep';

export class RefusedJson extends Error {
  constructor(
    readonly fault: JsonFault,
    readonly pointer: string,
    message: string,
  ) {
    super(message);
  }
}

const LONE_SURROGATE = /\p{Surrogate}/u;
const WRITTEN_AS_INTEGER = /^-?\d+(\.0+)?$/;

const significantDigits = (literal: string): string =>
  /[1-9](?:\d*[1-9])?/.exec(literal.replace(/e.*$|\D/gi, ''))?.[0] ?? '';

/** The most that `toPrecision` gives. */
const MOST_DIGITS = 100;

/** Whether these are the digits of the double, rounded to as many as were written. */
function isPrintOf(value: number, digits: string): boolean {
  if (digits.length > MOST_DIGITS) return false;
  const printed = (length: number): string => significantDigits(value.toPrecision(length));
  // A tie is rounded up here, and to even in C.
  return printed(digits.length) === digits || printed(MOST_DIGITS) === `${digits}5`;
}

function keepsItsDigits(literal: string, value: number, roundDecimals: boolean): boolean {
  if (!Number.isFinite(value)) return false;
  if (literal === String(value)) return true;
  const digits = significantDigits(literal);
  if (digits === significantDigits(String(value))) return true;
  return !WRITTEN_AS_INTEGER.test(literal) && (roundDecimals || isPrintOf(value, digits));
}

function refuse(fault: JsonFault, path: JSONPath, line: number, problem: string): never {
  const pointer = pointerTo(path);
  throw new RefusedJson(fault, pointer, `At ${pointer || 'the top level'} (line ${line + 1}): ${problem}`);
}

/**
 * Reads JSON that will be hashed or judged. It refuses whatever two readers could take
 * differently, because a hash over such a value would not say what was approved.
 * `roundDecimals` is for a bare RFC 8785 hash, where nobody relies on the digits.
 */
export function parseStrictJson(text: string, { roundDecimals = false } = {}): Json {
  const keysByDepth: Set<string>[] = [];
  const enter = (
    _offset: number,
    _length: number,
    line: number,
    _column: number,
    path: () => JSONPath,
  ): void => {
    if (keysByDepth.push(new Set()) <= LIMITS.nesting) return;
    refuse('too_deep', path(), line, `nesting goes past the limit of ${LIMITS.nesting} levels.`);
  };
  const leave = (): void => void keysByDepth.pop();

  visit(
    text,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onObjectProperty(key, _offset, _length, line, _column, path) {
        if (LONE_SURROGATE.test(key)) refuse('lone_surrogate', path(), line, 'a key has a lone surrogate.');
        const keys = keysByDepth.at(-1);
        if (keys?.has(key)) refuse('duplicate_key', [...path(), key], line, `duplicate key "${key}".`);
        keys?.add(key);
      },
      onLiteralValue(value: unknown, offset, length, line, _column, path) {
        if (typeof value === 'string' && LONE_SURROGATE.test(value)) {
          refuse('lone_surrogate', path(), line, 'the text has a lone surrogate.');
        }
        if (typeof value !== 'number') return;
        const literal = text.slice(offset, offset + length);
        if (keepsItsDigits(literal, value, roundDecimals)) return;
        const problem = `the number ${literal.slice(0, 40)} would change as a double. Send it as a string.`;
        refuse('inexact_number', path(), line, problem);
      },
      onError(code, _offset, _length, line, column) {
        const cause = printParseErrorCode(code)
          .replace(/\B[A-Z]/g, ' $&')
          .toLowerCase();
        throw new RefusedJson('syntax', '', `Not JSON: ${cause} at line ${line + 1}, column ${column + 1}.`);
      },
    },
    { disallowComments: true },
  );
  return JSON.parse(text) as Json;
}

/** Decodes UTF-8, dropping a byte-order mark. Other bytes are refused, since replacing them changes the hash. */
export function decodeUtf8(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new RefusedJson('syntax', '', 'Not UTF-8 text. Save it as UTF-8.');
  }
}
