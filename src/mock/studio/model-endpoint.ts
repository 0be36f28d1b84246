import fastify from 'fastify';
import type { ChatMessage } from './script.ts';

export interface ChatRequest {
  model: string;
  messages: ChatMessage[];
}

/** Serves OpenAI's chat completions on loopback. An error that `answer` throws goes out with its `statusCode`. */
export async function serveChatCompletions(
  answer: (request: ChatRequest) => string | Promise<string>,
): Promise<{ url: string; close: () => Promise<void> }> {
  const app = fastify({ forceCloseConnections: true });
  app.setErrorHandler(({ statusCode = 500, message }: Error & { statusCode?: number }, _request, reply) =>
    reply.code(statusCode).send({ error: { message } }),
  );
  app.post<{ Body: ChatRequest }>('/v1/chat/completions', async ({ id, body }) => ({
    id,
    object: 'chat.completion',
    created: Math.floor(Date.now() / 1000),
    model: body.model,
    choices: [
      { index: 0, finish_reason: 'stop', message: { role: 'assistant', content: await answer(body) } },
    ],
  }));
  return { url: `${await app.listen({ host: '127.0.0.1', port: 0 })}/v1`, close: () => app.close() };
}
