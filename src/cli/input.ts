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

export async function readInput(file: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of streamInput(file)) {
    size += chunk.length;
    if (size > LIMITS.fileBytes) {
      throw naming(file, new Error(`It is larger than the limit of ${formatBytes(LIMITS.fileBytes)}.`));
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function readJsonInput(file: string, options?: { roundDecimals: boolean }): Promise<Json> {
  const bytes = await readInput(file);
  try {
    return parseStrictJson(decodeUtf8(bytes), options);
  } catch (error) {
    throw naming(file, error);
  }
}
