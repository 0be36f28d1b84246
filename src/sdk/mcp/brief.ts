import { isObject } from '#core/json/json.ts';
import { effectOf } from '#core/writes/effect.ts';
import { fitting } from '#core/writes/stored-effect.ts';
import type { Gate, Write, WriteGatePacket, WritePacket, WritePacketEffect } from '#generated/api.ts';

const LARGEST_REPLY_BYTES = 30_000;
const SAMPLE_BYTES = 6000;

function briefEffect({ tables, rows, pages, ...gaps }: WritePacketEffect): object {
  const counts = tables.map(({ table, counts }) => ({ table, counts }));
  return { ...gaps, tables: fitting(counts, SAMPLE_BYTES), rows: fitting(rows, SAMPLE_BYTES / 2) };
}

function briefPacket(packet: WritePacket): object {
  return {
    title: packet.title,
    counts: packet.counts,
    packet_hash: packet.packet_hash,
    effect: briefEffect(effectOf(packet)),
  };
}

const isWrite = (value: object): value is Write => 'packet_hash' in value && 'drift' in value;
const isWriteGate = (value: object): value is Gate =>
  'artefact_hash' in value && 'packet' in value && 'kind' in value && value.kind === 'write';

/** A reply as it is or, if it holds a large write, with counts and a sample in place of the rows. */
export function brief(reply: unknown): unknown {
  if (!isObject(reply)) return reply;
  const isLarge = fitting([reply], LARGEST_REPLY_BYTES).length === 0;
  const more = (id: string): string =>
    `Its rows here are a sample. Page through all of them with list_write_rows, write_id ${id}.`;
  if (isWriteGate(reply) && isLarge) {
    const { write, history, ...packet } = reply.packet as WriteGatePacket;
    return { ...reply, packet: { ...packet, write: briefPacket(write) }, more: more(packet.write_id) };
  }
  if (!isWrite(reply)) return reply;
  if (!isLarge) return reply.packet.effect?.pages.length ? { ...reply, more: more(reply.id) } : reply;
  const { packet, changes, effect, drift, ...rest } = reply;
  return {
    ...rest,
    packet: briefPacket(packet),
    effect: effect && briefEffect(effect),
    drift: fitting(drift, SAMPLE_BYTES),
    more: more(reply.id),
  };
}
