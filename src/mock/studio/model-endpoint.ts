import fastify from 'fastify';

export interface ChatRequest {
  model: string;
  messages: { role: string; content: string | null }[];
  tools?: {
    function: {
      name: string;
      parameters: { properties?: Record<string, { type?: string; examples?: unknown[] }> };
    };
  }[];
}

/** A text, or a text with calls. */
export type ChatReply =
  | string
  | {
      text?: string;
      calls?: [name: string, given: object | string][];
      finish_reason?: string;
      refusal?: string;
    };

/** The usual rule of thumb, since nothing here has a tokenizer. */
const tokensIn = (value: unknown): number => Math.ceil(JSON.stringify(value).length / 4);

/** Serves OpenAI's chat completions on loopback. An error that `answer` throws goes out with its `statusCode` and `headers`. */
export async function serveChatCompletions(
  answer: (request: ChatRequest) => ChatReply | Promise<ChatReply>,
): Promise<{ url: string; close: () => Promise<void> }> {
  const app = fastify({ forceCloseConnections: true });
  app.setErrorHandler(
    (
      {
        statusCode = 500,
        message,
        headers = {},
      }: Error & { statusCode?: number; headers?: Record<string, string> },
      _request,
      reply,
    ) => reply.code(statusCode).headers(headers).send({ error: { message } }),
  );
  app.post<{ Body: ChatRequest }>('/v1/chat/completions', async ({ id, body }) => {
    const reply = await answer(body);
    const {
      text = null,
      calls = [],
      refusal,
      finish_reason = calls.length > 0 ? 'tool_calls' : 'stop',
    } = typeof reply === 'string' ? ({ text: reply } as Exclude<ChatReply, string>) : reply;
    const tool_calls = calls.map(([name, given], index) => ({
      id: `${id}-${index}`,
      type: 'function',
      function: { name, arguments: typeof given === 'string' ? given : JSON.stringify(given) },
    }));
    return {
      id,
      object: 'chat.completion',
      created: Math.floor(Date.now() / 1000),
      model: body.model,
      choices: [
        { index: 0, finish_reason, message: { role: 'assistant', content: text, refusal, tool_calls } },
      ],
      usage: { prompt_tokens: tokensIn(body), completion_tokens: tokensIn(reply) },
    };
  });
  return { url: `${await app.listen({ host: '127.0.0.1', port: 0 })}/v1`, close: () => app.close() };
}
