import { checkpointMessage } from '#core/ledger/chain.ts';
import type { SignedCheckpoint } from '#core/ledger/checkpoint.ts';

const bytesOf = (base64: string): Uint8Array<ArrayBuffer> =>
  Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));

async function readPublicKey(pem: string): Promise<CryptoKey> {
  if (!isSecureContext) {
    throw new Error(
      'A browser checks signatures only on HTTPS. Leave the key out, or use countersign ledger verify.',
    );
  }
  try {
    const der = bytesOf(pem.replace(/-----[A-Z ]+-----|\s/g, ''));
    return await crypto.subtle.importKey('spki', der, 'Ed25519', false, ['verify']);
  } catch (cause) {
    throw new Error('The key is not an Ed25519 public key in PEM form, or this browser cannot read one.', {
      cause,
    });
  }
}

export async function isSignedBy(pem: string, checkpoint: SignedCheckpoint): Promise<boolean> {
  const key = await readPublicKey(pem);
  const signature = checkpoint.signature?.trim() ?? '';
  if (!/^[A-Za-z0-9+/]{86}(==)?$/.test(signature)) return false;
  return crypto.subtle.verify(
    'Ed25519',
    key,
    bytesOf(signature),
    new TextEncoder().encode(checkpointMessage(checkpoint)),
  );
}
