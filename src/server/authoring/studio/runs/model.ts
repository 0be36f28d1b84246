import { messageOf } from '#connectors/result.ts';
import { parseStrictJson } from '#core/json/strict-json.ts';
import { SCRIPTED_MODEL } from '#core/studio/kinds.ts';
import { excerpt } from '#core/text/words.ts';
import type { AgentProfile, StudioModel } from '#generated/api.ts';
import type { ServerOptions } from '#server/platform/context.ts';
import { Unknown, type Bench } from './bench.ts';

export interface Conversation {
  system: string;
  messages: { role: 'user' | 'assistant'; content: string }[];
  model?: AgentProfile['model'];
}

const DEFAULT_TIMEOUT_S = 120;
const LONGEST_ERROR = 300;

export const NO_MODEL =
  'No model is configured. Set COUNTERSIGN_MODEL_URL to an OpenAI-compatible endpoint and COUNTERSIGN_MODEL to the name of a model, then restart the server.';

export function describeModel({ env, mock }: ServerOptions): StudioModel | null {
  const name = env.COUNTERSIGN_MODEL?.trim();
  return name && env.COUNTERSIGN_MODEL_URL?.trim()
    ? { name, scripted: mock && name === SCRIPTED_MODEL }
    : null;
}

/** The model's next answer. Whatever goes wrong at the provider is Unknown. */
export async function askModel(
  { reader, signal }: Bench,
  { system, messages, model = {} }: Conversation,
): Promise<string> {
  const { options } = reader.services;
  const usual = describeModel(options);
  if (!usual) throw new Unknown(NO_MODEL);
  const baseURL = options.env.COUNTERSIGN_MODEL_URL?.trim() ?? '';
  const apiKey = options.env.COUNTERSIGN_MODEL_KEY?.trim() || undefined;
  const seconds = Number(options.env.COUNTERSIGN_MODEL_TIMEOUT_S) || DEFAULT_TIMEOUT_S;

  // Loaded here, so that the server starts without them.
  const [{ generateText }, { createOpenAICompatible }] = await Promise.all([
    import('ai'),
    import('@ai-sdk/openai-compatible'),
  ]);
  const timeUp = AbortSignal.timeout(Math.ceil(seconds * 1000));
  try {
    const { text } = await generateText({
      model: createOpenAICompatible({ name: 'model', baseURL, apiKey })(model.name ?? usual.name),
      system,
      messages,
      temperature: model.temperature,
      maxOutputTokens: model.max_output_tokens,
      maxRetries: 1,
      abortSignal: AbortSignal.any([signal, timeUp]),
    });
    return text;
  } catch (error) {
    signal.throwIfAborted();
    if (timeUp.aborted) throw new Unknown(`The model did not answer within ${seconds} s.`);
    const cause = apiKey ? messageOf(error).replaceAll(apiKey, '[secret]') : messageOf(error);
    throw new Unknown(`The model's provider failed: ${excerpt(cause.replaceAll('\0', ''), LONGEST_ERROR)}`);
  }
}

/** The JSON object in an answer. Models put theirs in fences, or after their thoughts. */
export function objectIn(answer: string): unknown {
  const said = answer.split('</think>').at(-1) ?? '';
  try {
    return parseStrictJson(said.slice(said.indexOf('{'), said.lastIndexOf('}') + 1));
  } catch {
    return undefined;
  }
}
