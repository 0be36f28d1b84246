import type { WritePacket } from '#generated/api.ts';
import { hashJson } from '../json/hash.ts';
import { bindSteps } from './parameters.ts';

export type PacketContent = Omit<WritePacket, 'schema_version' | 'shape_hash' | 'steps' | 'packet_hash'>;

/** The hash of what a packet says now, whatever hash it states. */
export function hashPacket({ packet_hash, ...content }: WritePacket): string {
  return hashJson(content);
}

/** Completes a packet with all that is derived: its bound steps and its hashes. */
export function sealPacket(content: PacketContent): WritePacket {
  const unsealed = {
    schema_version: 1 as const,
    ...content,
    shape_hash: hashJson(content.shape),
    steps: bindSteps(content.shape, content.parameters),
  };
  return { ...unsealed, packet_hash: hashJson(unsealed) };
}
