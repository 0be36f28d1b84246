import Database from 'better-sqlite3';
import fastify from 'fastify';

/**
 * Stands in for the service that posts letters to policyholders, on loopback. `POST /letters/{reference}` sends one
 * and `GET` finds it. `/health` is well, and `/printers/health` never is.
 */
export async function startLetterService(file: string): Promise<{ url: string; close: () => Promise<void> }> {
  const sent = new Database(file).exec(
    'create table if not exists letters (reference text primary key, body text not null)',
  );
  const app = fastify({ forceCloseConnections: true });
  type Letter = { Params: { reference: string } };

  app.get('/health', () => ({ ok: true }));
  app.get('/printers/health', (_request, reply) => reply.code(503).send({ ok: false }));
  app.get<Letter>('/letters/:reference', ({ params }, reply) => {
    const body = sent.prepare('select body from letters where reference = ?').pluck().get(params.reference);
    return reply
      .code(body ? 200 : 404)
      .type('application/json')
      .send(body ?? '{}');
  });
  app.post<Letter>('/letters/:reference', ({ params, body }, reply) => {
    const { changes } = sent
      .prepare('insert or ignore into letters values (?, ?)')
      .run(params.reference, JSON.stringify(body ?? {}));
    return reply.code(changes > 0 ? 201 : 409).send({ reference: params.reference });
  });

  return {
    url: await app.listen({ host: '127.0.0.1', port: 0 }),
    async close() {
      await app.close();
      sent.close();
    },
  };
}
