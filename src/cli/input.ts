import { createReadStream } from 'node:fs';
import type { Json } from '#core/json/json.ts';
import { formatBytes, LIMITS } from '#core/service/limits.ts';
import { decodeUtf8, parseStrictJson } from '#core/json/strict-json.ts';

function naming(file: string, cause: unknown): Error {
  return new Error(`${file === '-' ? 'standard input' : file}: ${(cause as Error).message}`, { cause });
}

/** The bytes of a file, or of standard input for `-`. */
export async function* streamInput(file: string): AsyncGenerator<Buffer> {
  try {
    yield* file === '-' ? process.stdin : createReadStream(file);
  } catch (error) {
    throw naming(file, error);
  }
}

async function readInput(file: string, limit: number = LIMITS.fileBytes): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of streamInput(file)) {
    size += chunk.length;
    if (size > limit) {
      throw naming(file, new Error(`It is larger than the limit of ${formatBytes(limit)}.`));
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Names the file in whatever `read` finds wrong with it. */
export async function readInputAs<Value>(
  file: string,
  read: (bytes: Buffer) => Value,
  limit?: number,
): Promise<Value> {
  const bytes = await readInput(file, limit);
  try {
    return read(bytes);
  } catch (error) {
    throw naming(file, error);
  }
}

export const readTextInput = <Value>(file: string, read: (text: string) => Value): Promise<Value> =>
  readInputAs(file, (bytes) => read(decodeUtf8(bytes)));

export const readJsonInput = (file: string, options?: { roundDecimals: boolean }): Promise<Json> =>
  readTextInput(file, (text) => parseStrictJson(text, options));
