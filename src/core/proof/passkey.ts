import { hexToBytes } from '@noble/hashes/utils.js';
import { base64urlnopad } from '@scure/base';
import type { PasskeyList } from '#generated/api.ts';
import { hashJson } from '../json/hash.ts';

/** What the record of an enrolment hashes. That hash is the passkey's fingerprint. */
export interface EnrolledKey {
  principal_id: string;
  credential_id: string;
  /** In COSE form, as base64url. */
  public_key: string;
  /** The host name under which it was made, and under which alone it signs. */
  rp_id: string;
}

/** A WebAuthn challenge, in base64url, that stands for these words and no others. */
const challengeOf = (words: Record<string, string | number>): string =>
  base64urlnopad.encode(hexToBytes(hashJson(words)));

export const decisionChallenge = (
  origin: string,
  gate_id: string,
  decision: string,
  artefact_hash: string,
): string => challengeOf({ origin, gate_id, decision, artefact_hash });

/** The outcome of a write whose gate demands a passkey, and whose approval in the store none had signed. */
export const UNSIGNED_APPROVAL = 'unsigned_approval';

/** For adding the passkey `credential_id` to a person's list or removing it. Without one, for making a new passkey. */
export const listChallenge = (
  { origin, changes }: PasskeyList,
  principal_id: string,
  credential_id = '',
): string => challengeOf({ origin, principal_id, changes, credential_id });

/** 128 bits of the hash in a passkey's record, in groups that can be read out. */
export const fingerprintOf = (hash: string): string => hash.slice(0, 32).replace(/(.{4})(?=.)/g, '$1-');
