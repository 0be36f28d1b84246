import type { FastifyInstance, InjectOptions } from 'fastify';

/** Set on the mock's own requests, which the fault switches spare. */
export const SCRIPTED_HEADER = 'x-mock-script';

/** A `fetch` that goes through the whole HTTP stack but no socket, so that it works before the server listens. */
export function fetchInProcess(app: FastifyInstance): (request: Request) => Promise<Response> {
  return async (request) => {
    request.signal.throwIfAborted();
    const { pathname, search } = new URL(request.url);
    const reply = await app.inject({
      method: request.method as InjectOptions['method'],
      url: pathname + search,
      headers: { ...Object.fromEntries(request.headers), [SCRIPTED_HEADER]: '1' },
      payload: request.body ? Buffer.from(await request.arrayBuffer()) : undefined,
    });
    return new Response(new Uint8Array(reply.rawPayload), {
      status: reply.statusCode,
      headers: { 'Content-Type': String(reply.headers['content-type']) },
    });
  };
}
