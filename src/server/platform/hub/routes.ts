import { randomUUID } from 'node:crypto';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { authenticate, requireOwnOrigin, secretOf } from '../auth/request-identity.ts';
import type { Services } from '../context.ts';
import { Problem } from '../problem.ts';
import { Hub } from './hub.ts';

type HubRequest = FastifyRequest<{ Querystring: { id?: string; access_token?: string } }>;

const NEGOTIATION_MS = 30_000;

/** A browser cannot put a header on a WebSocket, so it sends its token in the address. */
function hubSecretOf(request: HubRequest): string {
  return String(request.query.access_token ?? secretOf(request) ?? '');
}

export function serveHub(app: FastifyInstance, services: Services): void {
  const hub = new Hub(services);
  const path = `${services.options.basePath}/hub`;
  const negotiated = new Set<string>();

  async function admit(request: HubRequest): Promise<void> {
    requireOwnOrigin(request);
    await authenticate(services, hubSecretOf(request));
  }

  async function claimNegotiation(request: HubRequest): Promise<void> {
    await admit(request);
    const { id } = request.query;
    // A client that skips negotiation sends no id, and so needs no sticky routing.
    if (id !== undefined && !negotiated.delete(id))
      throw new Problem(404, 'not_found', 'No connection has this id.');
  }

  app.post(`${path}/negotiate`, { onRequest: admit }, () => {
    const connectionToken = randomUUID();
    negotiated.add(connectionToken);
    setTimeout(() => negotiated.delete(connectionToken), NEGOTIATION_MS).unref();
    const availableTransports = [{ transport: 'WebSockets', transferFormats: ['Text'] }];
    return { negotiateVersion: 1, connectionId: randomUUID(), connectionToken, availableTransports };
  });

  app.get(path, { websocket: true, onRequest: claimNegotiation }, (socket, request) => {
    hub.accept(socket, hubSecretOf(request));
  });
}
