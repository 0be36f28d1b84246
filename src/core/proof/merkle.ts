// The tree of RFC 6962 over the ledger. Entry n - 1 is the 32 bytes of record n's hash.
import { concatBytes, hexToBytes } from '@noble/hashes/utils.js';
import { sha256Bytes } from '../json/hash.ts';

export type TreeHash = Uint8Array;

export interface TreeHead {
  size: number;
  root: TreeHash;
}

/** The entries from `start` up to, but not including, `end`. */
export type Span = [start: number, end: number];

const LEAF = Uint8Array.of(0);
const NODE = Uint8Array.of(1);
const HASH_BYTES = 32;

export const leafOf = (recordHash: string): TreeHash =>
  sha256Bytes(concatBytes(LEAF, hexToBytes(recordHash)));

export const parentOf = (left: TreeHash, right: TreeHash): TreeHash =>
  sha256Bytes(concatBytes(NODE, left, right));

export const sameHash = (a: TreeHash, b: TreeHash): boolean =>
  a.length === b.length && a.every((byte, index) => byte === b[index]);

/** The left half is the largest power of two that is smaller than the whole. */
export function halvesOf([start, end]: Span): [Span, Span] {
  let width = 1;
  while (width * 2 < end - start) width *= 2;
  return [
    [start, start + width],
    [start + width, end],
  ];
}

/** Walks down from the root while `goOn` holds, and gives where it stops with the siblings passed, lowest first. */
function descend(size: number, entry: number, goOn: (span: Span) => boolean): [Span, Span[]] {
  let span: Span = [0, size];
  const siblings: Span[] = [];
  while (goOn(span)) {
    const [left, right] = halvesOf(span);
    siblings.unshift(entry < left[1] ? right : left);
    span = entry < left[1] ? left : right;
  }
  return [span, siblings];
}

/** The subtrees whose hashes prove that an entry is in a tree. */
export const inclusionSpans = (index: number, size: number): Span[] =>
  descend(size, index, ([start, end]) => end - start > 1)[1];

/** The subtrees whose hashes prove that a tree of one size begins with the tree of a smaller size. */
export function consistencySpans(from: number, to: number): Span[] {
  const [last, siblings] = descend(to, from - 1, ([, end]) => end > from);
  // The verifier holds the old root already.
  return last[0] === 0 ? siblings : [last, ...siblings];
}

const fits = (proof: readonly TreeHash[], spans: readonly Span[]): boolean =>
  proof.length === spans.length && proof.every(({ length }) => length === HASH_BYTES);

export function provesInclusion(
  leaf: TreeHash,
  index: number,
  { size, root }: TreeHead,
  proof: readonly TreeHash[],
): boolean {
  if (!Number.isSafeInteger(size) || index < 0 || index >= size || leaf.length !== HASH_BYTES) return false;
  const spans = inclusionSpans(index, size);
  if (!fits(proof, spans)) return false;
  const isLeft = (step: number): boolean => (spans[step] as Span)[0] < index;
  const found = proof.reduce(
    (hash, other, step) => (isLeft(step) ? parentOf(other, hash) : parentOf(hash, other)),
    leaf,
  );
  return sameHash(found, root);
}

export function provesConsistency(older: TreeHead, newer: TreeHead, proof: readonly TreeHash[]): boolean {
  if (!Number.isSafeInteger(newer.size) || older.size < 1 || older.size > newer.size) return false;
  const spans = consistencySpans(older.size, newer.size);
  if (!fits(proof, spans)) return false;
  let oldRoot = older.root;
  let newRoot = older.root;
  for (const [step, [start, end]] of spans.entries()) {
    const other = proof[step] as TreeHash;
    if (start >= older.size) newRoot = parentOf(newRoot, other);
    else if (end === older.size) [oldRoot, newRoot] = [other, other];
    else [oldRoot, newRoot] = [parentOf(other, oldRoot), parentOf(other, newRoot)];
  }
  return sameHash(oldRoot, older.root) && sameHash(newRoot, newer.root);
}

/** Takes the entries one at a time, and holds only the right edge of the tree. */
export class GrowingTree {
  constructor(
    public size = 0,
    /** The roots of the whole subtrees that make up the first `size` entries, from left to right. */
    private readonly edge: TreeHash[] = [],
  ) {}

  /** `onWhole` hears of each subtree that this entry completes. */
  add(recordHash: string, onWhole?: (span: Span, hash: TreeHash) => void): void {
    let hash = leafOf(recordHash);
    this.size += 1;
    for (let width = 2; this.size % width === 0; width *= 2) {
      hash = parentOf(this.edge.pop() as TreeHash, hash);
      onWhole?.([this.size - width, this.size], hash);
    }
    this.edge.push(hash);
  }

  get root(): TreeHash {
    return this.size === 0
      ? sha256Bytes(new Uint8Array())
      : this.edge.reduceRight((right, left) => parentOf(left, right));
  }
}

/** A subtree as whole ones, each of a size that is a power of two, from left to right. */
export function wholeSpansOf([start, end]: Span): Span[] {
  if (Number.isInteger(Math.log2(end - start))) return [[start, end]];
  return start === end ? [] : halvesOf([start, end]).flatMap(wholeSpansOf);
}
