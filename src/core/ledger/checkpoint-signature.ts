import { bytesOf, isSignature } from '../proof/note.ts';
import { checkpointMessage } from './chain.ts';
import type { SignedCheckpoint } from './checkpoint.ts';

/** What every Ed25519 key in SubjectPublicKeyInfo form begins with, in base64. */
const ED25519_PREFIX = 'MCowBQYDK2VwAyEA';

export function readPublicKey(pem: string): Uint8Array {
  const encoded = pem.replace(/-----[A-Z ]+-----|\s/g, '');
  const key = bytesOf(encoded.slice(ED25519_PREFIX.length));
  if (encoded.startsWith(ED25519_PREFIX) && key.length === 32) return key;
  throw new Error('This is not an Ed25519 public key in PEM form.');
}

export const hasSigned = (key: Uint8Array, checkpoint: SignedCheckpoint): boolean =>
  isSignature(
    bytesOf((checkpoint.signature ?? '').trim().padEnd(88, '=')),
    checkpointMessage(checkpoint),
    key,
  );
