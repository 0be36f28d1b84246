// MCP over Streamable HTTP.
import type { FastifyInstance } from 'fastify';
import { lazily } from '#core/service/lazily.ts';
import { requireAnyRole } from '../auth/access.ts';
import { authenticate, bearerOf, requireOwnOrigin } from '../auth/request-identity.ts';
import { readerFor, type Services } from '../context.ts';
import { Problem } from '../problem.ts';
import { sendInProcess } from './in-process.ts';
import { createThrottle } from './rate-limit.ts';

/** So that the server starts without the protocol's package. */
const answering = lazily(() => import('./mcp-answer.ts'));

export function serveMcp(app: FastifyInstance, services: Services): void {
  const { basePath } = services.options;
  const throttle = createThrottle(app, { perMinute: services.settings.RATE_LIMIT, keyOf: ({ ip }) => ip });
  /** How to end each request under way, since its cancellation comes in another. */
  const underWay = new Map<string, () => void>();
  services.closing.addEventListener('abort', () => underWay.forEach((end) => end()));
  const api = { url: `http://localhost${basePath}`, send: sendInProcess(app) };

  app.route({
    method: ['GET', 'POST', 'DELETE'],
    url: `${basePath}/mcp`,
    async onRequest(request, reply) {
      try {
        requireOwnOrigin(request);
        await requireAnyRole(readerFor(services, await authenticate(services, bearerOf(request))), ['agent']);
      } catch (refusal) {
        await throttle(request, reply);
        throw refusal;
      }
      if (request.method === 'POST') return;
      reply.header('Allow', 'POST');
      throw new Problem(
        405,
        'method_not_allowed',
        'This MCP endpoint takes POST, and offers no stream of its own.',
      );
    },
    async handler(request, reply) {
      return (await answering()).answerMcp(request, reply, api, underWay);
    },
  });
}
