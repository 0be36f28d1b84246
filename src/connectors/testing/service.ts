import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** A local HTTP service for one test. `routes` maps "METHOD /path" to a handler; any POST creates what a GET then finds. */
export async function startService(routes = {}) {
  const requests = [];
  const created = new Map();
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const body = await text(request);
    requests.push({ method, url, headers, body });
    const route = routes[`${method} ${url}`];
    if (route) return route(response, request);
    if (method === 'POST') created.set(url, body);
    response
      .writeHead(created.has(url) ? 200 : 404, { 'content-type': 'application/json' })
      .end(created.get(url));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  onTestFinished(stop);
  return { origin: `http://127.0.0.1:${server.address().port}`, requests, created, stop };
}
