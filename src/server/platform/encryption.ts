import { createCipheriv, createDecipheriv, hkdfSync, randomBytes, type KeyObject } from 'node:crypto';
import type { Services } from './context.ts';
import { signingKeyOf } from './signing-key.ts';

const CIPHER = 'aes-256-gcm';
const PREFIX = 'encrypted:';
const IV_BYTES = 12;
const TAG_BYTES = 16;

export const KEY_LOST =
  'was encrypted under another key than this server has. Put back signing-key.pem from a backup, and restart';

const derived = new WeakMap<KeyObject, Buffer>();

/** Made from the signing key, which is already outside the store, the same on every server, and in each backup. */
function keyOf(services: Services): Buffer {
  const signing = signingKeyOf(services);
  const seed = (): Buffer => Buffer.from(signing.export({ format: 'jwk' }).d ?? '', 'base64url');
  const key = derived.get(signing) ?? Buffer.from(hkdfSync('sha256', seed(), '', 'countersign secrets', 32));
  derived.set(signing, key);
  return key;
}

export function encrypt(services: Services, text: string): string {
  const iv = randomBytes(IV_BYTES);
  const cipher = createCipheriv(CIPHER, keyOf(services), iv);
  const body = Buffer.concat([cipher.update(text, 'utf8'), cipher.final()]);
  return PREFIX + Buffer.concat([iv, cipher.getAuthTag(), body]).toString('base64');
}

export const isEncrypted = (stored: string): boolean => stored.startsWith(PREFIX);

/** Undefined if another key encrypted it, or it has been changed. */
export function decrypt(services: Services, stored: string): string | undefined {
  const key = keyOf(services);
  const bytes = Buffer.from(stored.slice(PREFIX.length), 'base64');
  try {
    const decipher = createDecipheriv(CIPHER, key, bytes.subarray(0, IV_BYTES), { authTagLength: TAG_BYTES });
    decipher.setAuthTag(bytes.subarray(IV_BYTES, IV_BYTES + TAG_BYTES));
    return Buffer.concat([
      decipher.update(bytes.subarray(IV_BYTES + TAG_BYTES)),
      decipher.final(),
    ]).toString();
  } catch {
    return undefined;
  }
}
