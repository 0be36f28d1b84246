import { maxHeaderSize } from 'node:http';
import type { Socket } from 'node:net';
import type { ConnectionError, FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { formatBytes } from '#core/service/limits.ts';
import { OUTAGE_CAUSES } from '#core/service/outage.ts';
import { bodyTooLarge, Busy, Problem, refusalIn } from '../problem.ts';
import { outageOf } from '../store/outage.ts';

function toProblem(error: unknown, request: FastifyRequest): Problem {
  const refusal = refusalIn(error);
  if (refusal) return refusal;
  const { statusCode = 500, message } = error as FastifyError;
  if (statusCode === 413) return bodyTooLarge(request.routeOptions.bodyLimit);
  if (statusCode < 500) return new Problem(statusCode, 'invalid_request', message);

  // A shutdown waits only for requests whose callers are still there. The others find the store closed.
  const isCutShort = request.socket.destroyed && !request.server.server.listening;
  if (!isCutShort) request.log.error({ err: error }, 'request failed');
  const outage = outageOf(error);
  if (outage)
    return new Problem(
      503,
      'store_unavailable',
      `${OUTAGE_CAUSES[outage]} Repeating the request with the same key is safe.`,
    );
  return new Problem(
    500,
    'internal_error',
    'The server failed. Repeating the request with the same key is safe.',
  );
}

export function sendProblem(error: unknown, request: FastifyRequest, reply: FastifyReply): void {
  const problem = toProblem(error, request);
  if (problem.status === 401) reply.header('WWW-Authenticate', 'Bearer');
  if (problem instanceof Busy) reply.header('Retry-After', problem.retryAfterS);
  void reply.status(problem.status).type('application/problem+json').send(problem.toBody());
}

function problemOfConnection({ code }: ConnectionError): Problem {
  if (code === 'HPE_HEADER_OVERFLOW') {
    const detail = `The address and headers are larger than the limit of ${formatBytes(maxHeaderSize)}.`;
    return new Problem(431, 'headers_too_large', detail);
  }
  return code === 'ERR_HTTP_REQUEST_TIMEOUT'
    ? new Problem(408, 'request_timeout', 'The request took too long to arrive.')
    : new Problem(400, 'invalid_request', 'The request is not valid HTTP.');
}

/** Answers what Node refused before it became a request, so there is only a socket to write to. */
export function refuseUnreadable(error: ConnectionError, socket: Socket): void {
  const problem = problemOfConnection(error).toBody();
  const body = JSON.stringify(problem);
  const head = [
    `HTTP/1.1 ${problem.status} ${problem.title}`,
    'Content-Type: application/problem+json',
    `Content-Length: ${Buffer.byteLength(body)}`,
    'Connection: close',
  ];
  if (socket.writable) socket.write(`${head.join('\r\n')}\r\n\r\n${body}`);
  socket.destroy();
}
