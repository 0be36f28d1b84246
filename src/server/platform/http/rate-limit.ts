import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { Problem } from '../problem.ts';

export type Throttle = (request: FastifyRequest, reply: FastifyReply) => Promise<void>;

/** Counts requests under a key, on this server, and refuses those past the limit of a minute. */
export function createThrottle(
  app: FastifyInstance,
  { perMinute, keyOf }: { perMinute: number; keyOf: (request: FastifyRequest) => string },
): Throttle {
  const count = app.createRateLimit({ max: perMinute, timeWindow: 60_000, keyGenerator: keyOf });
  return async (request, reply) => {
    const usage = await count(request);
    if (usage.isAllowed || !usage.isExceeded) return;
    reply.header('Retry-After', usage.ttlInSeconds);
    const detail = `The rate limit is ${perMinute} requests a minute. Try again in ${usage.ttlInSeconds} s.`;
    throw new Problem(429, 'rate_limited', detail);
  };
}
