import { isUtf8 } from 'node:buffer';
import { fileTypeFromBuffer } from 'file-type';
import { decodeUtf8, parseStrictJson } from '../../../core/strict-json.ts';
import type { PaperFormat } from '../../../generated/api.ts';
import { Problem } from '../../platform/problem.ts';

export interface PaperFile {
  name: string;
  bytes: Buffer;
  format: PaperFormat;
  media_type: string;
}

/** What a browser draws without running anything. SVG can hold a script, and is kept as text. */
const IMAGE_TYPES = new Set(['image/png', 'image/jpeg', 'image/gif', 'image/webp', 'image/avif']);
const TEXT_NAME = /\.(?:txt|csv|tsv|log|json|md|markdown)$/i;

/** Tells what a file is from its bytes. Its name only chooses between the kinds of text. */
export async function readFile(givenName: string, bytes: Buffer): Promise<PaperFile> {
  const name = givenName.trim().replace(/^.*[/\\]/, '') || 'file';
  if (bytes.length === 0) throw new Problem(422, 'empty_file', `${name} is empty.`);
  const found = await fileTypeFromBuffer(bytes);
  // Text comes first, because words such as "BMW" begin with the signature of a binary format.
  const isText = isUtf8(bytes) && !bytes.includes(0) && found?.ext !== 'pdf';

  if (!isText) {
    // Kept as an opaque file, it would carry its identifiers past the masking.
    if (TEXT_NAME.test(name))
      throw new Problem(422, 'not_utf8', `${name} is not UTF-8 text. Save it as UTF-8, and send it again.`);
    const media_type = found?.mime ?? 'application/octet-stream';
    return { name, bytes, media_type, format: IMAGE_TYPES.has(media_type) ? 'image' : 'file' };
  }
  if (/\.json$/i.test(name)) {
    parseStrictJson(decodeUtf8(bytes));
    return { name, bytes, format: 'json', media_type: 'application/json' };
  }
  return /\.(?:md|markdown)$/i.test(name)
    ? { name, bytes, format: 'markdown', media_type: 'text/markdown' }
    : { name, bytes, format: 'text', media_type: 'text/plain' };
}
