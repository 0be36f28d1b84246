import type {
  CompletionClaim,
  LedgerRecord,
  MessageEnvelope,
  RuntimeState,
  Violation,
  WritePacket,
} from '#generated/api.ts';
import { canonicalJson } from '../json/hash.ts';
import { GENESIS_HASH, sealRecord } from '../ledger/chain.ts';
import { formatBytes, LIMITS } from '../service/limits.ts';
import { audit } from '../writes/auditor.ts';
import { hashPacket } from '../writes/packet.ts';
import { duplicates, fieldOf, unless } from './shared/rule-checks.ts';
import { check as checkShape } from './write-shape.ts';

export function checkCompletionClaim({ mutations }: CompletionClaim): Violation[] {
  return duplicates(...fieldOf(mutations, 'id', '/mutations'));
}

export function checkLedgerRecord({ prev_hash, record_hash, ...body }: LedgerRecord): Violation[] {
  return [
    ...unless(
      sealRecord(body, prev_hash).recordHash === record_hash,
      'record_hash',
      '/record_hash',
      'does not match the record: it was changed after it was hashed',
    ),
    ...unless(
      (body.seq_no === 1) === (prev_hash === GENESIS_HASH),
      'chain_start',
      '/prev_hash',
      'must be 64 zeros in the first record, and in no other',
    ),
  ];
}

export function checkMessageEnvelope({ kind, payload, consult_depth = 0 }: MessageEnvelope): Violation[] {
  return [
    ...unless(
      consult_depth <= 1,
      'consult_depth',
      '/consult_depth',
      `is ${consult_depth} on this ${kind}, but a consult cannot lead to another consult`,
    ),
    ...unless(
      new TextEncoder().encode(canonicalJson(payload)).length <= LIMITS.messagePayloadBytes,
      'payload_size',
      '/payload',
      `is larger than the limit of ${formatBytes(LIMITS.messagePayloadBytes)}. Store it as a paper and refer to that`,
    ),
  ];
}

export function checkRuntimeState({ status, pending }: RuntimeState): Violation[] {
  const names = pending.map(({ kind, id }) => `${kind} ${id}`);
  return [
    ...duplicates(names, (index) => `/pending/${index}/id`),
    ...unless(
      status !== 'complete' || names.length === 0,
      'complete_with_pending_work',
      '/status',
      `is complete, but work is pending: ${names.join(', ')}`,
    ),
    ...unless(
      status !== 'waiting' || names.length > 0,
      'waiting_for_nothing',
      '/status',
      'is waiting, but nothing is pending, so the task would never wake',
    ),
  ];
}

/** A file is judged as of its dry run. Only a server knows whether its shape is still approved. */
export function checkWritePacket(packet: WritePacket): Violation[] {
  const standing = packet.one_off ? 'under_this_gate' : 'approved';
  const changed: Violation = {
    pointer: '/packet_hash',
    rule: 'packet_hash',
    message: 'is not the hash of this packet: it was changed after it was proposed',
  };
  return [
    ...(hashPacket(packet) === packet.packet_hash ? [] : [changed]),
    ...checkShape(packet.shape).map((found) => ({ ...found, pointer: `/shape${found.pointer}` })),
    ...audit(packet, { now: packet.proposed_at, standing }).flatMap(({ violations }) => violations),
  ];
}
