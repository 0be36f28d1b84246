import fastifyCookie from '@fastify/cookie';
import fastifyCors from '@fastify/cors';
import fastifyRateLimit from '@fastify/rate-limit';
import fastifyWebsocket from '@fastify/websocket';
import Fastify, { type FastifyInstance } from 'fastify';
import helmet from 'helmet';
import { LIMITS } from '#core/service/limits.ts';
import { allowedOriginsOf } from '../auth/addresses.ts';
import type { ServerOptions } from '../context.ts';
import type { Settings } from '../settings.ts';
import { acceptBodiesAsBytes } from './bodies.ts';
import { refuseUnreadable, sendProblem } from './errors.ts';

const CONTENT_SECURITY_POLICY = {
  defaultSrc: ["'self'"],
  // The editor and the popovers position themselves with inline styles.
  styleSrc: ["'self'", "'unsafe-inline'"],
  imgSrc: ["'self'", 'data:', 'blob:'],
  scriptSrcAttr: ["'none'"],
  objectSrc: ["'none'"],
  baseUri: ["'self'"],
  formAction: ["'self'"],
  frameAncestors: ["'none'"],
};

// Made once. Fastify's plugin for it parses the policy again on every request.
const setSecurityHeaders = helmet({
  contentSecurityPolicy: { useDefaults: false, directives: CONTENT_SECURITY_POLICY },
  // Whatever ends TLS decides these two, and on plain HTTP the browser complains of them.
  strictTransportSecurity: false,
  crossOriginOpenerPolicy: false,
});

const EXPOSED_HEADERS = ['Content-Disposition', 'Idempotent-Replayed', 'Retry-After'];

/** A browser sends its hub token in the query string. */
const withoutQuery = (url: string): string => url.replace(/\?.*/, '');

/** Fastify with the plugins that every route relies on, and no route yet. */
export async function createHttpApp(options: ServerOptions, settings: Settings): Promise<FastifyInstance> {
  const { publicUrl, consoleUrl, allowOrigin } = options;
  const app = Fastify({
    logger: {
      level: settings.LOG_LEVEL,
      stream: process.stderr,
      // `path` is what the WebSocket plugin logs of a socket that asks for no hub.
      serializers: { req: ({ method, url }) => ({ method, url: withoutQuery(url) }), path: withoutQuery },
    },
    trustProxy: settings.TRUST_PROXY ?? false,
    bodyLimit: LIMITS.jsonBodyBytes,
    routerOptions: { maxParamLength: 200 },
    frameworkErrors: sendProblem,
    clientErrorHandler: refuseUnreadable,
  });
  app.decorate('ownAddresses', { publicUrl, consoleUrl, allowOrigin });
  acceptBodiesAsBytes(app);
  app.setErrorHandler(sendProblem);
  await app.register(fastifyCookie);
  await app.register(fastifyRateLimit, { global: false });
  await app.register(fastifyWebsocket, {
    // A frame may hold many messages. The hub judges each one itself, so that its refusal names the limit.
    options: { maxPayload: LIMITS.jsonBodyBytes },
    errorHandler(err: NodeJS.ErrnoException, socket, { log }) {
      // A broken frame is the client's fault, and must not look like ours.
      log[err.code?.startsWith('WS_ERR_') ? 'info' : 'error']({ err }, 'a hub socket failed');
      socket.terminate();
    },
  });
  app.addHook('onRequest', (request, reply, done) =>
    setSecurityHeaders(request.raw, reply.raw, () => done()),
  );
  const origin = allowedOriginsOf(options);
  if (origin.length > 0) {
    await app.register(fastifyCors, {
      origin,
      credentials: true,
      exposedHeaders: EXPOSED_HEADERS,
      maxAge: 600,
    });
  }
  return app;
}
