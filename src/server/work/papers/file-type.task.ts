import { isUtf8 } from 'node:buffer';
import { fileTypeFromBuffer } from 'file-type';
import type { PaperFormat } from '#generated/api.ts';
import { Problem } from '#server/platform/problem.ts';
import { wholeOf, type Bytes } from '#server/platform/spool.ts';
import { Task } from '#server/platform/workers/task.ts';
import type { Workers } from '#server/platform/workers/workers.ts';

export interface FileType {
  format: PaperFormat;
  media_type: string;
}

export interface PaperFile extends FileType {
  name: string;
  bytes: Bytes;
}

/** What a browser draws without running anything. SVG can hold a script, and is kept as text. */
const IMAGE_TYPES = new Set(['image/png', 'image/jpeg', 'image/gif', 'image/webp', 'image/avif']);
/** An e-mail's body in one of these forms is ASCII, but does not read as what it says. */
const ENCODED_MAIL = /^content-transfer-encoding:[ \t]*(?:base64|quoted-printable)/im;

/** Whether a paper of this format was stored without a search for personal identifiers. */
export function isUnsearched(format: PaperFormat): boolean {
  return format === 'image' || format === 'file';
}

/** Tells what a file is from its bytes. Its name only chooses between the kinds of text, and no encoding is guessed. */
async function typeOf({ name, bytes: given }: Pick<PaperFile, 'name' | 'bytes'>): Promise<FileType> {
  const bytes = wholeOf(given);
  const file = (format: PaperFormat, media_type = 'application/octet-stream'): FileType => ({
    format,
    media_type,
  });
  const found = await fileTypeFromBuffer(bytes);
  // A signature alone is not enough, because words such as "BMW" begin with one.
  if (bytes.includes(0) || found?.ext === 'pdf')
    return file(found && IMAGE_TYPES.has(found.mime) ? 'image' : 'file', found?.mime);
  if (!isUtf8(bytes)) return file('file');
  if (/\.json$/i.test(name)) return file('json', 'application/json');
  if (/\.(?:md|markdown)$/i.test(name)) return file('markdown', 'text/markdown');
  return ENCODED_MAIL.test(bytes.toString()) ? file('file', 'message/rfc822') : file('text', 'text/plain');
}

export const tellFileType = new Task("tell a file's type", typeOf);

export async function readFile(workers: Workers, givenName: string, bytes: Bytes): Promise<PaperFile> {
  const name = givenName.trim().replace(/^.*[/\\]/, '') || 'file';
  if (bytes.byteLength === 0) throw new Problem(422, 'empty_file', `${name} is empty.`);
  return { name, bytes, ...(await workers.run(tellFileType, { name, bytes }, bytes.byteLength)) };
}
