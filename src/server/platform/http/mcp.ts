// MCP over Streamable HTTP. It keeps nothing between requests, so any server can answer any of them.
import { randomUUID } from 'node:crypto';
import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { CONTRACT_SCHEMAS } from '#contracts/schemas.ts';
import { decodeUtf8 } from '#core/json/strict-json.ts';
import type { LinkOptions } from '#sdk/link.ts';
import { USUAL_WAIT_S } from '#sdk/tool-calls.ts';
import { requireAnyRole } from '../auth/access.ts';
import { authenticate, bearerOf, requireOwnOrigin } from '../auth/request-identity.ts';
import { readerFor, type Services } from '../context.ts';
import { Problem } from '../problem.ts';
import { fetchInProcess } from './in-process.ts';
import { createThrottle } from './rate-limit.ts';

const LONGEST_WAIT_S = 3600;

interface Message {
  id?: unknown;
  method?: string;
  params?: { requestId?: unknown };
}

function messageIn(text: string): Message | null {
  try {
    return JSON.parse(text) as Message | null;
  } catch {
    // The transport answers it in JSON-RPC's own words.
    return null;
  }
}

/** Each tool is a client of the API with the caller's token, and so can do nothing that the caller cannot. */
async function serverFor({ query }: FastifyRequest, link: LinkOptions, session: string): Promise<Server> {
  const given = new Map(Object.entries(query as object).map(([name, value]) => [name, String(value).trim()]));
  const [connector, waitSeconds] = [
    given.get('connector')?.toLowerCase(),
    Number(given.get('wait') ?? USUAL_WAIT_S),
  ];
  if (!(waitSeconds >= 0 && waitSeconds <= LONGEST_WAIT_S))
    throw new Problem(400, 'invalid_request', `wait must be a number of seconds up to ${LONGEST_WAIT_S}.`);
  if (!connector) return (await import('#sdk/mcp/agent-server.ts')).agentServer(link, CONTRACT_SCHEMAS);
  const { proxyServer } = await import('#sdk/mcp/proxy-server.ts');
  return proxyServer(link, { connector, caseId: given.get('case')?.toUpperCase(), session, waitSeconds });
}

export function serveMcp(app: FastifyInstance, services: Services): void {
  const { basePath } = services.options;
  const throttle = createThrottle(app, { perMinute: services.settings.RATE_LIMIT, keyOf: ({ ip }) => ip });
  /** How to end each request under way, since its cancellation comes in another. */
  const underWay = new Map<string, () => void>();
  services.closing.addEventListener('abort', () => underWay.forEach((end) => end()));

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
      const text = decodeUtf8(Buffer.isBuffer(request.body) ? request.body : Buffer.alloc(0));
      const refusal = (await import('#sdk/mcp/exact-input.ts')).refusalOf(text);
      if (refusal) return refusal;
      const message = messageIn(text);
      if (Array.isArray(message))
        throw new Problem(400, 'invalid_request', 'Send one message at a time. MCP has no batches.');
      const [token, session] = [bearerOf(request) ?? '', String(request.headers['mcp-session-id'] ?? 'http')];
      const keyOf = (id: unknown): string => JSON.stringify([token, session, id]);
      if (message?.method === 'notifications/cancelled') underWay.get(keyOf(message.params?.requestId))?.();

      const server = await serverFor(
        request,
        { url: `http://localhost${basePath}`, token, fetch: fetchInProcess(app) },
        session,
      );
      const { WebStandardStreamableHTTPServerTransport } =
        await import('@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js');
      const transport = new WebStandardStreamableHTTPServerTransport();
      await server.connect(transport);
      const [key, end] = [keyOf(message?.id), (): void => void server.close()];
      underWay.set(key, end);
      reply.raw.once('close', () => {
        if (underWay.get(key) === end) underWay.delete(key);
        end();
      });
      // It only groups a client's calls into one case.
      if (message?.method === 'initialize') reply.header('Mcp-Session-Id', randomUUID());
      const headers = Object.entries(request.headers).map(([name, value]): [string, string] => [
        name,
        String(value),
      ]);
      return transport.handleRequest(
        new Request('http://localhost/mcp', { method: 'POST', headers, body: text }),
      );
    },
  });
}
