import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import type { JSONRPCMessage, RequestId } from '@modelcontextprotocol/sdk/types.js';
import { parse } from 'jsonc-parser';
import { parseStrictJson, RefusedJson } from '#core/json/strict-json.ts';

export function refusalOf(line: string): JSONRPCMessage | undefined {
  try {
    parseStrictJson(line);
    return undefined;
  } catch (error) {
    if (!(error instanceof RefusedJson) || !error.pointer.startsWith('/params/arguments')) return undefined;
    // Leniently, since the rest of the line has not been read yet.
    const { id } = parse(line) as { id: RequestId };
    return {
      jsonrpc: '2.0',
      id,
      result: { isError: true, content: [{ type: 'text', text: error.message }] },
    };
  }
}

/**
 * The transport reads each message with JSON.parse, which rounds a long number before the server could refuse it.
 * So a call whose arguments would change is answered here, and never passed on.
 */
export function exactInput(input: Readable, answer: (message: JSONRPCMessage) => unknown): Readable {
  async function* passed(): AsyncGenerator<Buffer> {
    for await (const line of createInterface({ input })) {
      const refusal = refusalOf(line);
      if (refusal) await answer(refusal);
      else yield Buffer.from(`${line}\n`);
    }
  }
  return Readable.from(passed());
}
