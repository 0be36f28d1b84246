import { randomUUID } from 'node:crypto';
import { read, readSync } from 'node:fs';
import { open, unlink } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';

/** Bytes in an open file, which any thread can read. */
export interface Spooled {
  fd: number;
  byteLength: number;
}

export type Bytes = Uint8Array | Spooled;

/** The store's own flush, which a stop waits for, may have to wait for whatever else is unwritten on its disk. */
const MOST_UNFLUSHED_BYTES = 256 * 1024;

const readAt = promisify(read);

/** Keeps bytes out of memory while `use` runs. The file loses its name at once, so not even a crash leaves it behind. */
export async function withSpooled<Result>(
  folder: string,
  chunks: AsyncIterable<Uint8Array>,
  use: (spooled: Spooled) => Promise<Result>,
): Promise<Result> {
  const path = join(folder, `spool-${randomUUID()}`);
  const file = await open(path, 'wx+', 0o600);
  try {
    await unlink(path);
    let unflushed = 0;
    for await (const chunk of chunks) {
      await file.appendFile(chunk);
      if ((unflushed += chunk.length) < MOST_UNFLUSHED_BYTES) continue;
      await file.datasync();
      unflushed = 0;
    }
    return await use({ fd: file.fd, byteLength: (await file.stat()).size });
  } finally {
    await file.close();
  }
}

const asBuffer = ({ buffer, byteOffset, byteLength }: Uint8Array): Buffer =>
  Buffer.from(buffer, byteOffset, byteLength);

/** For a task: it blocks until all is read. */
export function wholeOf(bytes: Bytes): Buffer {
  if (!('fd' in bytes)) return asBuffer(bytes);
  const whole = Buffer.alloc(bytes.byteLength);
  readSync(bytes.fd, whole, 0, whole.length, 0);
  return whole;
}

export async function sliceOf(bytes: Bytes, start: number, most: number): Promise<Buffer> {
  if (!('fd' in bytes)) return asBuffer(bytes.subarray(start, start + most));
  const slice = Buffer.alloc(Math.min(most, bytes.byteLength - start));
  await readAt(bytes.fd, slice, 0, slice.length, start);
  return slice;
}
