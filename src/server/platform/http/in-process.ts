import type { FastifyInstance, InjectOptions } from 'fastify';

/** A `fetch` that goes through the whole HTTP stack but no socket, so that it works before the server listens. */
export function fetchInProcess(
  app: FastifyInstance,
  headers: Record<string, string> = {},
): (request: Request) => Promise<Response> {
  return async (request) => {
    request.signal.throwIfAborted();
    const { pathname, search } = new URL(request.url);
    const reply = await app.inject({
      method: request.method as InjectOptions['method'],
      url: pathname + search,
      headers: { ...Object.fromEntries(request.headers), ...headers },
      payload: request.body ? Buffer.from(await request.arrayBuffer()) : undefined,
    });
    request.signal.throwIfAborted();
    return new Response(reply.statusCode === 204 ? null : new Uint8Array(reply.rawPayload), {
      status: reply.statusCode,
      headers: { 'Content-Type': String(reply.headers['content-type']) },
    });
  };
}
