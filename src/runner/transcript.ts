// A conversation with a model, in a form that can be stored and does not depend on its provider.
import type { LanguageModelV3Message } from '@ai-sdk/provider';

export interface ToolCall {
  id: string;
  name: string;
  arguments: Record<string, unknown>;
  /** Why it cannot be run. */
  fault?: string;
}

export type Entry =
  | { role: 'user'; text: string }
  | { role: 'assistant'; text: string; calls: ToolCall[] }
  | { role: 'tool'; text: string; id: string; name: string };

const DROPPED = 'This was dropped to save room. Make the call again if you need it.';

/** Neither NUL nor half a character can be stored. */
export const storable = (text: string): string => text.replace(/\0|\p{Surrogate}/gu, '\uFFFD');

/** The calls of the last answer that have no result yet, each with its place in that answer. */
export function openCalls(transcript: readonly Entry[]): { call: ToolCall; index: number }[] {
  const at = transcript.findLastIndex(({ role }) => role === 'assistant');
  const last = transcript[at];
  return last?.role === 'assistant'
    ? last.calls.map((call, index) => ({ call, index })).slice(transcript.length - at - 1)
    : [];
}

/** Drops the oldest long result or, with none left, the oldest turn. False when nothing can go. */
export function shorten(transcript: Entry[]): boolean {
  const result = transcript.find(({ role, text }) => role === 'tool' && text.length > 1000);
  if (result) return Boolean((result.text = DROPPED));
  const [first = 0, second] = transcript.flatMap(({ role }, at) => (role === 'assistant' ? at : []));
  if (second === undefined) return false;
  // What people have said stays.
  transcript.splice(
    first,
    second - first,
    ...transcript.slice(first, second).filter(({ role }) => role === 'user'),
  );
  return true;
}

export function messagesOf(transcript: readonly Entry[]): LanguageModelV3Message[] {
  return transcript.map((entry): LanguageModelV3Message => {
    const { role, text } = entry;
    if (role === 'user') return { role, content: [{ type: 'text', text }] };
    if (entry.role === 'tool')
      return {
        role: 'tool',
        content: [
          {
            type: 'tool-result',
            toolCallId: entry.id,
            toolName: entry.name,
            output: { type: 'text', value: text },
          },
        ],
      };
    const calls = 'calls' in entry ? entry.calls : [];
    return {
      role: 'assistant',
      content: [
        // Anthropic refuses an empty message.
        ...(text.trim() || calls.length === 0
          ? [{ type: 'text' as const, text: text.trim() || '(nothing)' }]
          : []),
        ...calls.map(({ id, name, arguments: input }) => ({
          type: 'tool-call' as const,
          toolCallId: id,
          toolName: name,
          input,
        })),
      ],
    };
  });
}
