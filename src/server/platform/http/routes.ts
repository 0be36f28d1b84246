import type { ValidateFunction } from 'ajv';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { toViolations } from '../../../contracts/schemas.ts';
import { requireAnyRole } from '../auth/access.ts';
import { authenticate, bearerOf, requireOwnOrigin, secretOf } from '../auth/request-identity.ts';
import { readerFor, type Principal, type Services } from '../context.ts';
import type { Handler } from '../handlers.ts';
import { refuseInvalid } from '../problem.ts';
import { bodyLimitOf, readBody, refuseNul } from './bodies.ts';
import { OPERATIONS, queryValidator, validatorAt, type Operation } from './contract.ts';
import { createThrottle, type Throttle } from './rate-limit.ts';

const DEFAULT_REQUESTS_A_MINUTE = 30_000;
const NOBODY: Principal = { id: 'nobody', name: 'Nobody', kind: 'person', roles: [], customer_id: null };

const callers = new WeakMap<FastifyRequest, Principal>();

async function admit(services: Services, { roles }: Operation, request: FastifyRequest): Promise<Principal> {
  if (request.method !== 'GET' && !bearerOf(request)) requireOwnOrigin(request);
  if (!roles) return NOBODY;
  const actor = await authenticate(services, secretOf(request));
  callers.set(request, actor);
  await requireAnyRole(readerFor(services, actor), roles);
  return actor;
}

function validate(validator: ValidateFunction, value: unknown): void {
  if (!validator(value)) refuseInvalid(toViolations(validator.errors));
}

function addRoute(
  app: FastifyInstance,
  services: Services,
  operation: Operation,
  handler: Handler,
  throttle: Throttle,
): void {
  const { route, method } = operation;
  const checkQuery = queryValidator(operation);
  const checkBody = validatorAt(
    'paths',
    route,
    method,
    'requestBody',
    'content',
    'application/json',
    'schema',
  );

  app.route({
    method,
    url: `${services.options.basePath}/api/v1${route.replace(/{(\w+)}/g, ':$1')}`,
    bodyLimit: bodyLimitOf(operation),
    // Before the body is read, so that a stranger cannot make the server take in megabytes.
    onRequest: (request, reply) =>
      admit(services, operation, request).finally(() => throttle(request, reply)),
    async handler(request, reply) {
      // A body can take long to arrive, and access may have been revoked in that time.
      const actor =
        operation.body === 'none'
          ? (callers.get(request) ?? NOBODY)
          : await admit(services, operation, request);
      refuseNul(request.url.includes('%00'));
      if (
        request.url.includes('?') ||
        operation.parameters.some((given) => given.required && given.in === 'query')
      ) {
        validate(checkQuery(), request.query);
      }
      request.body = readBody(operation, request.body);
      if (operation.body === 'json') validate(checkBody(), request.body);

      reply.status(operation.successStatus).header('Cache-Control', 'no-store');
      const response = await handler.handle({ request, reply, route, reader: readerFor(services, actor) });
      // And so may it during a long poll.
      if ((request.query as { wait?: number }).wait) await admit(services, operation, request);
      return response;
    },
  });
}

/** Serves every operation of openapi.yaml, and refuses to start if one has no handler. */
export function serveContract(app: FastifyInstance, services: Services): void {
  const handlers = services.features.flatMap((feature) => feature.handlers ?? []);
  const throttle = createThrottle(app, {
    perMinute: Number(services.options.env.COUNTERSIGN_RATE_LIMIT) || DEFAULT_REQUESTS_A_MINUTE,
    keyOf: (request) => callers.get(request)?.id ?? request.ip,
  });
  for (const operation of OPERATIONS) {
    if (operation.mockOnly && !services.options.mock) continue;
    const handler = handlers.find(({ operationId }) => operationId === operation.id);
    if (!handler) throw new Error(`openapi.yaml lists ${operation.id}, which no feature handles.`);
    addRoute(app, services, operation, handler, throttle);
  }
}
