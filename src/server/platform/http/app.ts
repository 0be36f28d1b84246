import fastifyCookie from '@fastify/cookie';
import fastifyHelmet from '@fastify/helmet';
import fastifyRateLimit from '@fastify/rate-limit';
import fastifyWebsocket from '@fastify/websocket';
import Fastify, { type FastifyInstance } from 'fastify';
import { LIMITS } from '../../../core/limits.ts';
import type { ServerOptions } from '../context.ts';
import { acceptBodiesAsBytes } from './bodies.ts';
import { sendProblem } from './errors.ts';

const CONTENT_SECURITY_POLICY = {
  defaultSrc: ["'self'"],
  // The editor and the popovers position themselves with inline styles.
  styleSrc: ["'self'", "'unsafe-inline'"],
  imgSrc: ["'self'", 'data:', 'blob:'],
  objectSrc: ["'none'"],
  baseUri: ["'self'"],
  formAction: ["'self'"],
  frameAncestors: ["'none'"],
};

/** Fastify with the plugins that every route relies on, and no route yet. */
export async function createHttpApp({ env }: ServerOptions): Promise<FastifyInstance> {
  const app = Fastify({
    logger: {
      level: env.COUNTERSIGN_LOG_LEVEL ?? 'warn',
      stream: process.stderr,
      // A browser sends its hub token in the query string.
      serializers: { req: ({ method, url }) => ({ method, url: url.replace(/\?.*/, '') }) },
    },
    bodyLimit: LIMITS.jsonBodyBytes,
    routerOptions: { maxParamLength: 200 },
    frameworkErrors: sendProblem,
  });
  acceptBodiesAsBytes(app);
  app.setErrorHandler(sendProblem);
  await app.register(fastifyCookie);
  await app.register(fastifyRateLimit, { global: false });
  await app.register(fastifyWebsocket, { options: { maxPayload: LIMITS.hubMessageBytes } });
  await app.register(fastifyHelmet, {
    contentSecurityPolicy: { useDefaults: false, directives: CONTENT_SECURITY_POLICY },
    // Whatever ends TLS decides these two, and on plain HTTP the browser complains of them.
    strictTransportSecurity: false,
    crossOriginOpenerPolicy: false,
  });
  return app;
}
