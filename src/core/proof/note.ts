// Signed notes and checkpoints, as c2sp.org/signed-note and c2sp.org/tlog-checkpoint define them.
import { ed25519 } from '@noble/curves/ed25519.js';
import { bytesToHex, concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { base64 } from '@scure/base';
import { sha256Bytes } from '../json/hash.ts';
import type { TreeHead } from './merkle.ts';

export interface VerifierKey {
  /** The origin of the ledger for which it signs. */
  name: string;
  publicKey: Uint8Array;
}

const ED25519 = Uint8Array.of(1);
const ID_BYTES = 4;
const SIGNATURE_BYTES = 64;

const idOf = ({ name, publicKey }: VerifierKey): Uint8Array =>
  sha256Bytes(concatBytes(utf8ToBytes(`${name}\n`), ED25519, publicKey)).slice(0, ID_BYTES);

/** Empty for text that is not base64, which then matches nothing. */
export function bytesOf(text: string): Uint8Array {
  try {
    return base64.decode(text);
  } catch {
    return new Uint8Array();
  }
}

export const writeVerifierKey = (key: VerifierKey): string =>
  `${key.name}+${bytesToHex(idOf(key))}+${base64.encode(concatBytes(ED25519, key.publicKey))}`;

export function readVerifierKey(text: string): VerifierKey {
  const [, name = '', id = '', encoded = ''] =
    /^([^\s+]+)\+([0-9a-f]{8})\+(\S{44})$/i.exec(text.trim()) ?? [];
  const bytes = bytesOf(encoded);
  const key = { name, publicKey: bytes.slice(1) };
  if (bytes[0] === ED25519[0] && bytesToHex(idOf(key)) === id.toLowerCase()) return key;
  throw new Error(
    'This is not a verifier key, which is one line of the form name+id+key. Control → Ledger has it.',
  );
}

export function isSignature(signature: Uint8Array, text: string, publicKey: Uint8Array): boolean {
  return (
    signature.length === SIGNATURE_BYTES &&
    ed25519.verify(signature, utf8ToBytes(text), publicKey, { zip215: false })
  );
}

/** `text` ends in a line break. */
export function signNote(text: string, key: VerifierKey, sign: (bytes: Uint8Array) => Uint8Array): string {
  return `${text}\n— ${key.name} ${base64.encode(concatBytes(idOf(key), sign(utf8ToBytes(text))))}\n`;
}

/** The note's text, if this key has signed it. The signatures of others, such as witnesses, are passed over. */
export function openNote(note: string, key: VerifierKey): string | undefined {
  const split = note.lastIndexOf('\n\n') + 1;
  const text = note.slice(0, split);
  const signatures = note.slice(split + 1);
  if (split === 0 || !/^(— \S+ \S+\n)+$/.test(signatures)) return undefined;
  const own = [...signatures.matchAll(/— (\S+) (\S+)/g)]
    .flatMap(([, name, encoded = '']) => (name === key.name ? [bytesOf(encoded)] : []))
    .find((bytes) => bytesToHex(bytes.slice(0, ID_BYTES)) === bytesToHex(idOf(key)));
  return own && isSignature(own.slice(ID_BYTES), text, key.publicKey) ? text : undefined;
}

export const checkpointText = (origin: string, { size, root }: TreeHead): string =>
  `${origin}\n${size}\n${base64.encode(root)}\n`;

/** The size and root that a note gives, if it is a checkpoint that this key has signed for its own ledger. */
export function openCheckpoint(note: string, key: VerifierKey): TreeHead | undefined {
  const [origin, size = '', root = ''] = openNote(note, key)?.split('\n') ?? [];
  return origin === key.name && /^(0|[1-9]\d{0,14})$/.test(size)
    ? { size: Number(size), root: bytesOf(root) }
    : undefined;
}
