import type { FastifyInstance, InjectOptions } from 'fastify';
import type { Received, Send } from '#sdk/send.ts';

/** Goes through the whole HTTP stack but no socket, so that it works before the server listens. */
export function sendInProcess(app: FastifyInstance, added: Record<string, string> = {}): Send {
  return async ({ url, method, headers, body, signal }) => {
    signal?.throwIfAborted();
    const reply = await app.inject({
      url,
      method: method as InjectOptions['method'],
      headers: { ...headers, ...added },
      payload: body && Buffer.from(body),
      validate: false,
    });
    signal?.throwIfAborted();
    return {
      status: reply.statusCode,
      headers: { 'Content-Type': String(reply.headers['content-type']) },
      body: reply.rawPayload as Received['body'],
    };
  };
}
