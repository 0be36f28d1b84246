import type { MessageEnvelope, Violation } from '#generated/api.ts';
import { canonicalJson } from '../json/hash.ts';
import { formatBytes, LIMITS } from '../service/limits.ts';
import { unless } from './shared/rule-checks.ts';

export function check({ kind, payload, consult_depth = 0 }: MessageEnvelope): Violation[] {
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
