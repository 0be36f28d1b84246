import type { FastifyInstance } from 'fastify';

/** Less than the ten seconds after which Docker kills a process. */
const GRACE_MS = 5000;
const SWEEP_MS = 50;

/** Stops taking connections, lets the requests under way finish, and cuts off whoever lingers. */
export async function drain(app: FastifyInstance): Promise<void> {
  // Closing ends only the connections that are idle now. The rest would be kept alive after their answer.
  const sweep = setInterval(() => app.server.closeIdleConnections(), SWEEP_MS);
  const cutOff = setTimeout(() => {
    app.server.closeAllConnections();
    for (const socket of app.websocketServer.clients) socket.terminate();
  }, GRACE_MS);
  try {
    await app.close();
  } finally {
    clearInterval(sweep);
    clearTimeout(cutOff);
  }
}
