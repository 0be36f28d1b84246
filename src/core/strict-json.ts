import { printParseErrorCode, visit, type JSONPath } from 'jsonc-parser';
import { pointerTo, type Json } from './json.ts';
import { LIMITS } from './limits.ts';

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
  literal.replace(/e.*$|\D/gi, '').replace(/^0+|0+$/g, '');

function keepsItsDigits(literal: string, value: number): boolean {
  if (!Number.isFinite(value)) return false;
  if (Number.isSafeInteger(value) || !WRITTEN_AS_INTEGER.test(literal)) return true;
  return significantDigits(literal) === significantDigits(String(value));
}

function refuse(fault: JsonFault, path: JSONPath, line: number, problem: string): never {
  const pointer = pointerTo(path);
  throw new RefusedJson(fault, pointer, `At ${pointer || 'the top level'} (line ${line + 1}): ${problem}`);
}

/**
 * Reads JSON that will be hashed or judged. It refuses whatever two readers could take
 * differently, because a hash over such a value would not say what was approved.
 */
export function parseStrictJson(text: string): Json {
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
        if (keepsItsDigits(literal, value)) return;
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
