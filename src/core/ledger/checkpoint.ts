import type { Checkpoint } from './chain.ts';
import { isObject } from '../json/json.ts';

export interface SignedCheckpoint extends Checkpoint {
  /** Ed25519 over `checkpointMessage`, in base64. */
  signature?: string;
}

/** Reads a checkpoint that a person kept, and perhaps retyped. */
export function readCheckpoint(value: unknown): SignedCheckpoint {
  const { seq_no, record_hash, signature } = isObject(value) ? value : {};
  if (typeof seq_no !== 'number' || !Number.isSafeInteger(seq_no) || seq_no < 1) {
    throw new Error('A checkpoint needs a seq_no that is a whole number from 1.');
  }
  const hash = typeof record_hash === 'string' ? record_hash.trim().toLowerCase() : '';
  if (!/^[0-9a-f]{64}$/.test(hash)) throw new Error('A checkpoint needs a record_hash of 64 hex digits.');
  return { seq_no, record_hash: hash, ...(typeof signature === 'string' && { signature }) };
}
