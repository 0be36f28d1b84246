import type { FastifyInstance, FastifyRequest } from 'fastify';
import { LIMITS } from '#core/service/limits.ts';
import { decodeUtf8 } from '#core/json/strict-json.ts';
import type { Workers } from '../workers/workers.ts';
import type { Operation } from './contract.ts';
import { checkJsonBody, readJsonBody, requestHashOf } from './json-body.task.ts';

export interface Received {
  body: unknown;
  /** Tells a repeat of a command from another request under the same key. */
  requestHash: () => string;
}

/** A stranger's body is always small, so that strangers cannot fill the workers' queue. */
export function bodyLimitOf({ roles }: Operation): number {
  return roles ? LIMITS.jsonBodyBytes : LIMITS.smallInputBytes;
}

/** Bodies arrive as bytes. The operation says how to read them, whatever type the caller claimed. */
export function acceptBodiesAsBytes(app: FastifyInstance): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, bytes, done) => done(null, bytes));
}

export async function readBody(
  workers: Workers,
  { body: kind, route, method, isUrgent }: Operation,
  request: FastifyRequest,
): Promise<Received> {
  const { params, query } = request;
  const bytes = Buffer.isBuffer(request.body) ? request.body : Buffer.alloc(0);
  if (kind === 'json' && bytes.length > LIMITS.smallInputBytes && !isUrgent) {
    const hash = await workers.run(checkJsonBody, { route, method, bytes, params, query }, bytes.length);
    // Parsing what is known to be sound is quicker than cloning the worker's result.
    return { body: JSON.parse(decodeUtf8(bytes)), requestHash: () => hash };
  }
  const body = kind === 'json' ? readJsonBody({ route, method, bytes }) : undefined;
  return { body, requestHash: () => requestHashOf({ params, query }, body ?? null) };
}
