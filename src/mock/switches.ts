import { setTimeout } from 'node:timers/promises';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { MockSwitches } from '#generated/api.ts';
import type { Feature } from '#server/platform/feature.ts';
import { command, query } from '#server/platform/handlers.ts';
import { Problem } from '#server/platform/problem.ts';
import { SCRIPTED_HEADER } from './in-process.ts';

const isSubject = ({ url, headers }: FastifyRequest): boolean =>
  url.includes('/api/v1/') && !url.includes('/api/v1/mock/') && !(SCRIPTED_HEADER in headers);

/** Faults on demand, to see how the console and an agent behave on a bad day. */
export function faultSwitches(): Feature {
  const switches: Required<MockSwitches> = { latency_ms: 0, fail_next: 'none', hub_down: false };
  let dropHub = (): void => undefined;

  function takesFault(request: FastifyRequest, fault: MockSwitches['fail_next']): boolean {
    if (switches.fail_next !== fault || request.method === 'GET' || !isSubject(request)) return false;
    switches.fail_next = 'none';
    return true;
  }

  function hookInto(app: FastifyInstance, hubPath: string): void {
    dropHub = () => app.websocketServer.clients.forEach((socket) => socket.terminate());
    app.addHook('onRequest', async (request) => {
      if (switches.hub_down && request.url.startsWith(hubPath))
        throw new Problem(503, 'mock_fault', 'The mock hub is switched off.');
      if (switches.latency_ms > 0 && isSubject(request)) await setTimeout(switches.latency_ms);
      if (takesFault(request, 'request'))
        throw new Problem(
          409,
          'mock_fault',
          'The mock refused this request, as its switch asked. Nothing changed.',
        );
    });
    app.addHook('onSend', (request, _reply, payload, done) => {
      if (takesFault(request, 'reply')) request.socket.destroy();
      done(null, payload);
    });
  }

  return {
    start: ({ options }, app) => hookInto(app, `${options.basePath}/hub`),
    handlers: [
      query('getMockSwitches', () => switches),
      command('setMockSwitches', (_change, { body }) => {
        if (body.hub_down) dropHub();
        return Promise.resolve(Object.assign(switches, body));
      }),
    ],
  };
}
