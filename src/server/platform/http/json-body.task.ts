import type { ValidateFunction } from 'ajv';
import { toViolations } from '#contracts/schemas.ts';
import { hashJson } from '#core/json/hash.ts';
import { decodeUtf8, parseStrictJson } from '#core/json/strict-json.ts';
import { Problem, refuseInvalid } from '../problem.ts';
import { Task } from '../workers/task.ts';
import { bodyValidator } from './contract.ts';

interface JsonBody {
  route: string;
  method: string;
  bytes: Uint8Array;
}

interface Address {
  params: unknown;
  query: unknown;
}

/** An escaped NUL: `\u0000` after an even number of backslashes. */
const ESCAPED_NUL = /(?<!\\)(?:\\\\)*\\u0000/;

/** PostgreSQL cannot store NUL, and both stores must behave alike. */
export function refuseNul(found: boolean): void {
  if (found) throw new Problem(400, 'nul_character', 'Text may not contain the NUL character.');
}

export function validate(validator: ValidateFunction, value: unknown): void {
  if (!validator(value)) refuseInvalid(toViolations(validator.errors));
}

/** Receipts keep it, so it must never change. A file stands in it as its hash. */
export function requestHashOf({ params, query }: Address, body: unknown): string {
  return hashJson([params, query, body]);
}

export function readJsonBody({ route, method, bytes }: JsonBody): unknown {
  const text = decodeUtf8(bytes);
  refuseNul(ESCAPED_NUL.test(text));
  const body = parseStrictJson(text);
  validate(bodyValidator(route, method), body);
  return body;
}

/** Refuses a body that is unsound, and otherwise gives the request's hash. */
export const checkJsonBody = new Task('check a JSON body', (request: JsonBody & Address) =>
  requestHashOf(request, readJsonBody(request)),
);
