// One question to a model, by either protocol. Whatever goes wrong at the provider is a ProviderFault.
import { STATUS_CODES } from 'node:http';
import type { APICallError, LanguageModelV3 } from '@ai-sdk/provider';
import { sendByHttp, type Sent } from '#sdk/send.ts';
import { isObject } from '#core/json/json.ts';
import { parseStrictJson } from '#core/json/strict-json.ts';
import { excerpt } from '#core/text/words.ts';
import type { AgentProfile } from '#generated/api.ts';
import { messagesOf, storable, type Entry, type ToolCall } from './transcript.ts';

/** The `COUNTERSIGN_MODEL*` variables. */
export interface ModelSettings {
  MODEL_URL?: string;
  MODEL?: string;
  MODEL_API?: 'openai' | 'anthropic';
  MODEL_KEY?: string;
  MODEL_TIMEOUT_S: number;
}

export interface ToolSpec {
  name: string;
  description?: string;
  inputSchema: object;
}

export interface Question {
  system: string;
  transcript: readonly Entry[];
  tools?: readonly ToolSpec[];
  model?: AgentProfile['model'];
}

export interface Answer {
  model: string;
  text: string;
  calls: ToolCall[];
  ending: 'whole' | 'cut_off' | 'refused';
  input_tokens: number;
  output_tokens: number;
  ms: number;
}

/** It is never the agent's failure. */
export class ProviderFault extends Error {
  constructor(
    message: string,
    readonly details: { isTooLong?: boolean; retryAfterMs?: number } = {},
  ) {
    super(message);
  }
}

export const NO_MODEL =
  'No model is configured. Set COUNTERSIGN_MODEL_URL to an OpenAI-compatible endpoint and COUNTERSIGN_MODEL to the name of a model, then restart the server.';

const LONGEST_ERROR = 300;
const TOO_LONG =
  /context.{0,20}(length|window|size|limit)|prompt is too long|too many tokens|request_too_large/i;

/** The addresses that have refused `max_completion_tokens`, which OpenAI's newer models demand. */
const wantsMaxTokens = new Set<string>();

/** By name. Making one builds its schemas. */
const models = new WeakMap<ModelSettings, Map<string, LanguageModelV3>>();

const post: typeof fetch = async (url, init) => {
  const { body, ...head } = await sendByHttp({ ...(init as Omit<Sent, 'url'>), url: url as string });
  return new Response(body, { ...head, statusText: STATUS_CODES[head.status] });
};

/** Loaded here, so that the server starts without them. */
async function providerOf(
  { MODEL_URL: baseURL = '', MODEL_API, MODEL_KEY: apiKey }: ModelSettings,
  name: string,
): Promise<LanguageModelV3> {
  if (MODEL_API ? MODEL_API === 'anthropic' : URL.parse(baseURL)?.hostname === 'api.anthropic.com')
    return (await import('@ai-sdk/anthropic')).createAnthropic({
      baseURL,
      apiKey: apiKey ?? 'none',
      fetch: post,
    })(name);
  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  const transformRequestBody = ({
    max_tokens,
    ...body
  }: Record<string, unknown>): Record<string, unknown> => ({
    ...body,
    [wantsMaxTokens.has(baseURL) ? 'max_tokens' : 'max_completion_tokens']: max_tokens,
  });
  return createOpenAICompatible({ name: 'model', baseURL, apiKey, transformRequestBody, fetch: post })(name);
}

/** From the model's own text, since the SDK's parser would round a long number. */
function callOf({
  toolCallId,
  toolName,
  input,
}: {
  toolCallId: string;
  toolName: string;
  input: string;
}): ToolCall {
  const call = {
    id: storable(toolCallId),
    name: excerpt(storable(toolName), 200) || 'unnamed',
    arguments: {},
  };
  try {
    const given = parseStrictJson(input.trim() || '{}');
    if (!isObject(given)) return { ...call, fault: 'Its arguments must be a JSON object.' };
    return JSON.stringify(given).includes('\\u0000')
      ? { ...call, fault: 'Its arguments hold a NUL.' }
      : { ...call, arguments: given };
  } catch (error) {
    return { ...call, fault: `Its arguments cannot be read. ${storable((error as Error).message)}` };
  }
}

function faultOf(error: unknown, { MODEL_KEY: key }: ModelSettings): ProviderFault {
  const {
    message,
    statusCode,
    responseBody = '',
    responseHeaders: { 'retry-after': after = '' } = {},
  } = error as APICallError;
  const cause = storable(key ? message.replaceAll(key, '[secret]') : message);
  return new ProviderFault(`The model's provider failed: ${excerpt(cause, LONGEST_ERROR)}`, {
    isTooLong: statusCode === 413 || (statusCode === 400 && TOO_LONG.test(message + responseBody)),
    retryAfterMs: Number(after) * 1000 || Date.parse(after) - Date.now() || undefined,
  });
}

/** It asks once. The caller decides whether to try again. */
export async function askModel(
  settings: ModelSettings,
  question: Question,
  signal: AbortSignal,
): Promise<Answer> {
  const { MODEL_URL, MODEL, MODEL_TIMEOUT_S: seconds } = settings;
  if (!MODEL_URL || !MODEL) throw new ProviderFault(NO_MODEL);
  const {
    system,
    transcript,
    tools = [],
    model: { name = MODEL, temperature, max_output_tokens } = {},
  } = question;
  const made = models.get(settings) ?? new Map<string, LanguageModelV3>();
  const model = made.get(name) ?? (await providerOf(settings, name));
  models.set(settings, made.set(name, model));
  const timeUp = AbortSignal.timeout(Math.ceil(seconds * 1000));
  const started = performance.now();
  try {
    const {
      content,
      finishReason: { unified: finishReason },
      usage,
      response,
    } = await model.doGenerate({
      prompt: [{ role: 'system', content: system }, ...messagesOf(transcript)],
      temperature,
      maxOutputTokens: max_output_tokens,
      ...(tools.length > 0 && {
        tools: tools.map((tool) => ({ type: 'function', ...tool })),
        toolChoice: { type: 'auto' },
      }),
      abortSignal: AbortSignal.any([signal, timeUp]),
    });
    const text = content.map((part) => (part.type === 'text' ? part.text : '')).join('');
    const calls = content.flatMap((part) => (part.type === 'tool-call' ? callOf(part) : []));
    // OpenAI gives a refusal in a field of its own.
    const refusal = (response?.body as { choices?: { message?: { refusal?: string } }[] } | undefined)
      ?.choices?.[0]?.message?.refusal;
    return {
      model: name,
      text: storable(text || (refusal ?? '')),
      calls,
      ms: Math.round(performance.now() - started),
      ending:
        finishReason === 'length'
          ? 'cut_off'
          : finishReason === 'content-filter' || refusal
            ? 'refused'
            : 'whole',
      input_tokens: usage.inputTokens.total ?? 0,
      output_tokens: usage.outputTokens.total ?? 0,
    };
  } catch (error) {
    signal.throwIfAborted();
    if (timeUp.aborted) throw new ProviderFault(`The model did not answer within ${seconds} s.`);
    const { statusCode = 0, responseBody = '' } = error as APICallError;
    if (
      ![400, 422].includes(statusCode) ||
      !/(unknown|unrecognized|unsupported|extra)[^]{0,100}max_completion_tokens/i.test(responseBody) ||
      wantsMaxTokens.has(MODEL_URL)
    )
      throw faultOf(error, settings);
    wantsMaxTokens.add(MODEL_URL);
    return askModel(settings, question, signal);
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
