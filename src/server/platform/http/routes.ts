import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Principal } from '#core/access/can.ts';
import { LIMITS } from '#core/service/limits.ts';
import { requireAnyRole } from '../auth/access.ts';
import { agentAccessOf } from '../auth/agent-access.ts';
import { authenticate, bearerOf, requireOwnOrigin, secretOf } from '../auth/request-identity.ts';
import { readerFor, type Services } from '../context.ts';
import type { Handler } from '../handlers.ts';
import { bodyLimitOf, readBody, type Received } from './bodies.ts';
import { OPERATIONS, queryValidator, type Operation } from './contract.ts';
import { refuseNul, requestHashOf, validate } from './json-body.task.ts';
import { createThrottle, type Throttle } from './rate-limit.ts';
import { leaveBodiesUnread, Uploads } from './uploads.ts';

const NOBODY: Principal = { id: 'nobody', name: 'Nobody', kind: 'person', roles: [], customer_id: null };

const callers = new WeakMap<FastifyRequest, Principal>();
/** Those that had no body left to wait for when their caller was admitted. */
const admittedWhole = new WeakSet<FastifyRequest>();

const hasSmallBodyWhole = ({ raw }: FastifyRequest): boolean =>
  raw.complete && raw.readableLength <= LIMITS.smallInputBytes;

async function admit(services: Services, { roles }: Operation, request: FastifyRequest): Promise<Principal> {
  if (request.method !== 'GET' && !bearerOf(request)) requireOwnOrigin(request);
  if (!roles) return NOBODY;
  const actor = await authenticate(services, secretOf(request));
  callers.set(request, actor);
  await requireAnyRole(readerFor(services, actor), roles);
  return actor;
}

function addRoute(
  app: FastifyInstance,
  services: Services,
  operation: Operation,
  handler: Handler,
  { throttle, uploads }: { throttle: Throttle; uploads: Uploads },
): void {
  const { route, method, isUrgent } = operation;
  const checkQuery = queryValidator(operation);
  const checkAccess = agentAccessOf(services, operation);

  async function answer(request: FastifyRequest, reply: FastifyReply, received: Received): Promise<unknown> {
    // A body can take long to arrive and to be checked, and access may have been revoked in that time.
    const actor = admittedWhole.has(request)
      ? (callers.get(request) ?? NOBODY)
      : await admit(services, operation, request);
    request.body = received.body;
    reply.status(operation.successStatus).header('Cache-Control', 'no-store');
    const { requestHash } = received;
    const reader = readerFor(services, actor);
    await checkAccess(reader, request.params);
    const response = await handler.handle({
      request,
      reply,
      route,
      reader,
      requestHash,
      isUrgent,
      checkAccess,
    });
    // And so may it during a long poll.
    if ((request.query as { wait?: number }).wait)
      await checkAccess(readerFor(services, await admit(services, operation, request)), request.params);
    return response;
  }

  app.route({
    method,
    url: `${services.options.basePath}/api/v1${route.replace(/{(\w+)}/g, ':$1')}`,
    bodyLimit: bodyLimitOf(operation),
    // Before the body is read, so that a stranger cannot make the server take in megabytes.
    async onRequest(request, reply) {
      await admit(services, operation, request).catch(async (refusal: unknown) => {
        await throttle(request, reply);
        throw refusal;
      });
      if (operation.body === 'none' || (operation.body === 'json' && hasSmallBodyWhole(request)))
        admittedWhole.add(request);
      if (!isUrgent) await throttle(request, reply);
    },
    async handler(request, reply) {
      refuseNul(request.url.includes('%00'));
      if (
        request.url.includes('?') ||
        operation.parameters.some((given) => given.required && given.in === 'query')
      ) {
        validate(checkQuery(), request.query);
      }
      if (operation.body !== 'bytes')
        return answer(request, reply, await readBody(services.workers, operation, request));
      return uploads.receive(reply, (callers.get(request) ?? NOBODY).id, (body) =>
        answer(request, reply, { body, requestHash: () => requestHashOf(request, body.hash) }),
      );
    },
  });
}

/** Serves every operation of openapi.yaml, and refuses to start if one has no handler. */
export function serveContract(app: FastifyInstance, services: Services, handlers: Handler[]): void {
  const throttle = createThrottle(app, {
    perMinute: services.settings.RATE_LIMIT,
    keyOf: (request) => callers.get(request)?.id ?? request.ip,
  });
  const uploads = new Uploads(services.options.dataDir);
  for (const operation of OPERATIONS) {
    if (operation.mockOnly && !services.options.mock) continue;
    const handler = handlers.find(({ operationId }) => operationId === operation.id);
    if (!handler) throw new Error(`openapi.yaml lists ${operation.id}, which no feature handles.`);
    const addTo = (scope: FastifyInstance): void =>
      addRoute(scope, services, operation, handler, { throttle, uploads });
    if (operation.body !== 'bytes') addTo(app);
    else
      void app.register((scope, _options, done) => {
        leaveBodiesUnread(scope);
        addTo(scope);
        done();
      });
  }
}
