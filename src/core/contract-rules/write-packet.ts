import type { Violation, WritePacket } from '#generated/api.ts';
import { audit } from '../writes/auditor.ts';
import { hashPacket } from '../writes/packet.ts';
import { check as checkShape } from './write-shape.ts';

/** A file is judged as of its dry run. Only a server knows whether its shape is still approved. */
export function check(packet: WritePacket): Violation[] {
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
