import { hashJson } from '#core/json/hash.ts';
import { isObject } from '#core/json/json.ts';
import { wordsOf } from '#core/text/search-words.ts';
import type { Packet } from '#generated/api.ts';
import type { Reader } from '#server/platform/context.ts';
import { Task } from '#server/platform/workers/task.ts';

/** What opening a gate needs of its packet, and is costly for a large one. */
export interface PacketDigest {
  json: string;
  hash: string;
  /** For search. */
  words: string[];
}

const NAMING_FIELDS = ['table', 'connector', 'target'];
/** These hold the data that is changed, which search must not give away. */
const DATA_FIELDS = ['rows', 'before', 'after', 'parameters', 'values', 'body'];

/** The tables and systems that a packet of any kind names. */
function targetsIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(targetsIn);
  if (!isObject(value)) return [];
  return Object.entries(value).flatMap(([name, inner]) => {
    if (typeof inner === 'string') return NAMING_FIELDS.includes(name) ? [inner] : [];
    return DATA_FIELDS.includes(name) ? [] : targetsIn(inner);
  });
}

export const wordsOfPacket = (packet: unknown): string[] => wordsOf(targetsIn(packet).join(' '));

export const readPacket = new Task("read a gate's packet", (json: string) => {
  const packet: unknown = JSON.parse(json);
  return { hash: hashJson(packet), words: wordsOfPacket(packet) };
});

export function digestOf(packet: Packet): PacketDigest {
  return { json: JSON.stringify(packet), hash: hashJson(packet), words: wordsOfPacket(packet) };
}

/** For a packet that a caller sent, ahead of the command's transaction. */
export async function digestAhead({ services }: Reader, packet: Packet): Promise<PacketDigest> {
  const json = JSON.stringify(packet);
  return { json, ...(await services.workers.run(readPacket, json, json.length)) };
}
