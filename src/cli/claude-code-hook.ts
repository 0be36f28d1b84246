import type { Readable } from 'node:stream';
import { isObject } from '#core/json/json.ts';
import { decodeUtf8, parseStrictJson } from '#core/json/strict-json.ts';
import { formatBytes, LIMITS } from '#core/service/limits.ts';
import { askToRun, reportResult, type ApprovalOptions } from '#sdk/adapters/approval.ts';
import { whyNotRun } from '#sdk/tool-calls.ts';

/** Its own tools that only read this machine. Fetching a page is not one: an address can carry data out. */
const READS = ['Read', 'Glob', 'Grep', 'LS', 'NotebookRead', 'TodoRead', 'BashOutput'];

async function eventIn(input: Readable): Promise<Record<string, unknown>> {
  const parts: Buffer[] = [];
  let size = 0;
  for await (const part of input as AsyncIterable<Buffer>) {
    if ((size += part.length) > LIMITS.jsonBodyBytes)
      throw new Error(`Its input is above the limit of ${formatBytes(LIMITS.jsonBodyBytes)}.`);
    parts.push(part);
  }
  const event = parseStrictJson(decodeUtf8(Buffer.concat(parts)));
  if (isObject(event)) return event;
  throw new Error('Its input must be a JSON object.');
}

const textIn = (value: unknown): string | undefined =>
  typeof value === 'string' && value ? value : undefined;

/** What to print for one hook event. It throws when it cannot say. */
export async function answerHook(
  input: Readable,
  optionsOf: () => ApprovalOptions,
): Promise<object | undefined> {
  const { hook_event_name: hookEventName = 'PreToolUse', tool_input: given, ...event } = await eventIn(input);
  const [tool, callId, session, place] = [
    event.tool_name,
    event.tool_use_id,
    event.session_id,
    event.cwd,
  ].map(textIn);
  if (!tool || !isObject(given)) throw new Error('Its input needs a tool_name and a tool_input.');

  if (hookEventName === 'PostToolUse' || hookEventName === 'PostToolUseFailure') {
    if (callId && !READS.includes(tool))
      await reportResult(
        optionsOf(),
        callId,
        hookEventName !== 'PostToolUse',
        event.error ?? event.tool_response,
      );
    return undefined;
  }
  if (hookEventName !== 'PreToolUse')
    throw new Error('It answers only PreToolUse, PostToolUse and PostToolUseFailure.');
  const call = await askToRun(
    { ...optionsOf(), session, reads: READS },
    { source: 'Claude Code', tool, arguments: given, callId, own: { place } },
  );
  const isCleared = call.state === 'cleared';
  return {
    hookSpecificOutput: {
      hookEventName,
      permissionDecision: isCleared ? 'allow' : 'deny',
      permissionDecisionReason: isCleared
        ? call.gate_id
          ? `Approved at ${call.gate_id}.`
          : 'Allowed by policy.'
        : whyNotRun(call),
    },
  };
}
