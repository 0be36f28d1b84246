import type { WritePacketEffect, WritePacketRow } from '#generated/api.ts';
import { canonicalJson, sha256Hex } from '../json/hash.ts';
import { digestOf, PAGE_ROWS, type Effect, type EffectRow } from './effect.ts';

/** An effect as it is kept: what a packet holds, and the canonical JSON of each page that it names. */
export interface StoredEffect {
  effect: WritePacketEffect;
  pages: string[];
}

/** Small, because a reply to an agent holds the effect twice: as proposed, and as it ran. */
const INLINE_CHARACTERS = 6000;
const SAMPLE_ROWS = 5;
const ROW_FIELDS = ['table', 'action', 'key', 'before', 'after', 'cause', 'set_when_run', 'digested'];

/** Given a sorted list of names, JSON.stringify writes RFC 8785 for text and null, several times faster. */
function canonicalPage(rows: readonly EffectRow[], { tables }: Effect): string {
  const named = new Set(rows.map(({ table }) => table));
  const columns = tables.flatMap(({ table, columns }) => (named.has(table) ? columns : []));
  if (columns.includes('__proto__')) return canonicalJson(rows);
  return JSON.stringify(rows, [...new Set([...ROW_FIELDS, ...columns])].sort());
}

/** As many of the first items as fit in so many bytes of JSON. */
export function fitting<Item>(items: readonly Item[], bytes: number): Item[] {
  const encoder = new TextEncoder();
  let size = 0;
  const end = items.findIndex((item) => (size += encoder.encode(JSON.stringify(item)).length + 1) > bytes);
  return items.slice(0, end < 0 ? undefined : end);
}

/** The first rows that fit. One that is too large by itself comes with its long values as their size and hash. */
export function fittingRows(rows: readonly WritePacketRow[], bytes: number): WritePacketRow[] {
  const whole = fitting(rows, bytes);
  if (whole.length > 0 || !rows[0]) return whole;
  const cells = Object.entries(rows[0]);
  const longest = Math.max(100, bytes / cells.length / 4);
  return [
    Object.fromEntries(
      cells.map(([name, value]) => [name, value && value.length > longest ? digestOf(value) : value]),
    ),
  ];
}

/** `pause` lets a server answer others between two pages. */
export async function storeEffect(effect: Effect, pause?: () => Promise<unknown>): Promise<StoredEffect> {
  const first = fitting(effect.rows, INLINE_CHARACTERS);
  if (first.length === effect.rows.length) return { effect: { ...effect, pages: [] }, pages: [] };
  const pages: string[] = [];
  const hashes: string[] = [];
  for (let start = 0; start < effect.rows.length; start += PAGE_ROWS) {
    const page = canonicalPage(effect.rows.slice(start, start + PAGE_ROWS), effect);
    pages.push(page);
    hashes.push(sha256Hex(page));
    await pause?.();
  }
  return { effect: { ...effect, rows: first.slice(0, SAMPLE_ROWS), pages: hashes }, pages };
}

/** Undefined when the page is not the one that the hash names. */
export function openPage(page: string, hash: string | undefined): EffectRow[] | undefined {
  return sha256Hex(page) === hash ? (JSON.parse(page) as EffectRow[]) : undefined;
}

/** Undefined when the pages are not the ones that the effect names. */
export function openEffect({
  effect: { pages: hashes, ...effect },
  pages,
}: StoredEffect): Effect | undefined {
  if (hashes.length === 0) return effect;
  const opened = pages.map((page, index) => openPage(page, hashes[index]));
  const isWhole = pages.length === hashes.length && opened.every((rows) => rows !== undefined);
  return isWhole ? { ...effect, rows: opened.flat() } : undefined;
}
