import canonicalize from 'canonicalize';
import * as platform from '#sha256';

export const sha256Hex: (data: string | Uint8Array) => string = platform.sha256Hex;
export const sha256Bytes: (data: Uint8Array) => Uint8Array = platform.sha256Bytes;

/** The RFC 8785 form of a JSON value. */
export function canonicalJson(value: unknown): string {
  const text = canonicalize(value);
  if (text === undefined) throw new TypeError('Only JSON values have a canonical form.');
  return text;
}

export function hashJson(value: unknown): string {
  return sha256Hex(canonicalJson(value));
}
