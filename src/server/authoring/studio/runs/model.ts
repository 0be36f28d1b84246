import { messageOf } from '#connectors/result.ts';
import { parseStrictJson } from '#core/json/strict-json.ts';
import { SCRIPTED_MODEL } from '#core/studio/kinds.ts';
import { excerpt } from '#core/text/words.ts';
import type { AgentProfile, StudioModel } from '#generated/api.ts';
import type { Services } from '#server/platform/context.ts';
import { Inconclusive, type RunContext } from './run-context.ts';

export interface Conversation {
  system: string;
  messages: { role: 'user' | 'assistant'; content: string }[];
  model?: AgentProfile['model'];
}

const LONGEST_ERROR = 300;

export const NO_MODEL =
  'No model is configured. Set COUNTERSIGN_MODEL_URL to an OpenAI-compatible endpoint and COUNTERSIGN_MODEL to the name of a model, then restart the server.';

export function describeModel({
  options,
  settings: { MODEL: name, MODEL_URL },
}: Services): StudioModel | null {
  return name && MODEL_URL ? { name, scripted: options.mock && name === SCRIPTED_MODEL } : null;
}

/** The model's next answer. Whatever goes wrong at the provider is Inconclusive. */
export async function askModel(
  { reader, signal }: RunContext,
  { system, messages, model = {} }: Conversation,
): Promise<string> {
  const usual = describeModel(reader.services);
  if (!usual) throw new Inconclusive(NO_MODEL);
  const { MODEL_URL: baseURL = '', MODEL_KEY: apiKey, MODEL_TIMEOUT_S: seconds } = reader.services.settings;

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
    if (timeUp.aborted) throw new Inconclusive(`The model did not answer within ${seconds} s.`);
    const cause = apiKey ? messageOf(error).replaceAll(apiKey, '[secret]') : messageOf(error);
    throw new Inconclusive(
      `The model's provider failed: ${excerpt(cause.replaceAll('\0', ''), LONGEST_ERROR)}`,
    );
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
