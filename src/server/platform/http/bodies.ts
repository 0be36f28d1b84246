import type { FastifyInstance } from 'fastify';
import { LIMITS } from '../../../core/limits.ts';
import { decodeUtf8, parseStrictJson } from '../../../core/strict-json.ts';
import { Problem } from '../problem.ts';
import type { Operation } from './contract.ts';

/** An escaped NUL: `\u0000` after an even number of backslashes. */
const ESCAPED_NUL = /(?<!\\)(?:\\\\)*\\u0000/;

export function bodyLimitOf(operation: Operation): number {
  return operation.body === 'bytes' ? LIMITS.fileBytes : LIMITS.jsonBodyBytes;
}

/** Bodies arrive as bytes. The operation says how to read them, whatever type the caller claimed. */
export function acceptBodiesAsBytes(app: FastifyInstance): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, bytes, done) => done(null, bytes));
}

/** PostgreSQL cannot store NUL, and both stores must behave alike. */
export function refuseNul(found: boolean): void {
  if (found) throw new Problem(400, 'nul_character', 'Text may not contain the NUL character.');
}

export function readBody(operation: Operation, received: unknown): unknown {
  if (operation.body === 'none') return undefined;
  const bytes = Buffer.isBuffer(received) ? received : Buffer.alloc(0);
  if (operation.body === 'bytes') return bytes;
  const text = decodeUtf8(bytes);
  refuseNul(ESCAPED_NUL.test(text));
  return parseStrictJson(text);
}
