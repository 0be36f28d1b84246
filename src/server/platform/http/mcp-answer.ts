// Answers one MCP message. It keeps nothing between requests, so any server can answer any of them.
import { randomUUID } from 'node:crypto';
import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { CONTRACT_SCHEMAS } from '#contracts/schemas.ts';
import { decodeUtf8 } from '#core/json/strict-json.ts';
import type { LinkOptions } from '#sdk/link.ts';
import { agentServer } from '#sdk/mcp/agent-server.ts';
import { refusalOf } from '#sdk/mcp/exact-input.ts';
import { proxyServer } from '#sdk/mcp/proxy-server.ts';
import { USUAL_WAIT_S } from '#sdk/tool-calls.ts';
import { bearerOf } from '../auth/request-identity.ts';
import { Problem } from '../problem.ts';

const LONGEST_WAIT_S = 3600;

interface Message {
  id?: unknown;
  method?: string;
  params?: { requestId?: unknown; _meta?: { progressToken?: unknown } };
}

function messageIn(text: string): Message | null {
  try {
    return JSON.parse(text) as Message | null;
  } catch {
    // The transport answers it in JSON-RPC's own words.
    return null;
  }
}

/** What a request gets that was cancelled, or that the server's stop cut short. */
const unanswered = (): Response => new Response('', { headers: { 'Content-Type': 'text/event-stream' } });

const optionOf = ({ query }: FastifyRequest, name: string): string | undefined =>
  (query as Partial<Record<string, string | string[]>>)[name]?.toString().trim();

function waitOf(request: FastifyRequest): number {
  const seconds = Number(optionOf(request, 'wait') ?? USUAL_WAIT_S);
  if (seconds >= 0 && seconds <= LONGEST_WAIT_S) return seconds;
  throw new Problem(400, 'invalid_request', `wait must be a number of seconds up to ${LONGEST_WAIT_S}.`);
}

/** Each tool is a client of the API with the caller's token, and so can do nothing that the caller cannot. */
function serverFor(request: FastifyRequest, link: LinkOptions, session: string, waitSeconds: number): Server {
  const connector = optionOf(request, 'connector')?.toLowerCase();
  if (!connector) return agentServer(link, CONTRACT_SCHEMAS);
  return proxyServer(link, {
    connector,
    caseId: optionOf(request, 'case')?.toUpperCase(),
    session,
    waitSeconds,
  });
}

export async function answerMcp(
  request: FastifyRequest,
  reply: FastifyReply,
  api: Omit<LinkOptions, 'token'>,
  underWay: Map<string, () => void>,
): Promise<unknown> {
  const text = decodeUtf8(Buffer.isBuffer(request.body) ? request.body : Buffer.alloc(0));
  const refusal = refusalOf(text);
  if (refusal) return refusal;
  const message = messageIn(text);
  if (Array.isArray(message))
    throw new Problem(400, 'invalid_request', 'Send one message at a time. MCP has no batches.');
  const [token, session] = [bearerOf(request) ?? '', String(request.headers['mcp-session-id'] ?? 'http')];
  const keyOf = (id: unknown): string => JSON.stringify([token, session, id]);
  if (message?.method === 'notifications/cancelled') underWay.get(keyOf(message.params?.requestId))?.();

  const waitSeconds = waitOf(request);
  const server = serverFor(request, { ...api, token }, session, waitSeconds);
  // A stream costs more than plain JSON. It is needed for progress, and to keep a long wait from looking dead.
  const enableJsonResponse =
    message?.params?._meta?.progressToken === undefined && waitSeconds <= USUAL_WAIT_S;
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse });
  const ended = new Promise<Response>((resolve) => (server.onclose = () => resolve(unanswered())));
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
  const answer = transport.handleRequest(new Request('http://localhost/mcp', { method: 'POST', headers }), {
    parsedBody: message,
  });
  return Promise.race([answer, ended]);
}
