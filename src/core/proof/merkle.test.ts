import { createHash } from 'node:crypto';
import { expect, it } from 'vitest';
import {
  consistencySpans,
  GrowingTree,
  inclusionSpans,
  leafOf,
  provesConsistency,
  provesInclusion,
} from './merkle.ts';

const sha = (...parts) => new Uint8Array(createHash('sha256').update(Buffer.concat(parts)).digest());
const ENTRIES = Array.from({ length: 34 }, (_, index) => sha(Buffer.of(index)));
const hex = (bytes) => Buffer.from(bytes).toString('hex');

/** Section 2.1 of RFC 6962, word for word. */
function treeHash(entries) {
  if (entries.length <= 1) return entries[0] ? sha(Buffer.of(0), entries[0]) : sha();
  const split = 2 ** Math.ceil(Math.log2(entries.length) - 1);
  return sha(Buffer.of(1), treeHash(entries.slice(0, split)), treeHash(entries.slice(split)));
}
const headOf = (size) => ({ size, root: treeHash(ENTRIES.slice(0, size)) });
const hashesOf = (spans) => spans.map(([start, end]) => treeHash(ENTRIES.slice(start, end)));
const spoilt = (proof) => [
  [...proof, ENTRIES[0]],
  ...proof.flatMap((_, at) => [proof.toSpliced(at, 1), proof.with(at, ENTRIES[0])]),
];

it('grows the tree that the RFC defines', () => {
  const tree = new GrowingTree();
  for (const entry of ENTRIES) {
    expect(hex(tree.root)).toBe(hex(headOf(tree.size).root));
    tree.add(hex(entry));
  }
});

it('gives the proofs of the RFC’s own example of seven entries', () => {
  expect(inclusionSpans(3, 7).join(' ')).toBe('2,3 0,2 4,7');
  expect(inclusionSpans(6, 7).join(' ')).toBe('4,6 0,4');
  expect(consistencySpans(3, 7).join(' ')).toBe('2,3 3,4 0,2 4,7');
  expect(consistencySpans(4, 7).join(' ')).toBe('4,7');
  expect(consistencySpans(6, 7).join(' ')).toBe('4,6 6,7 0,4');
});

it('accepts every true proof in every small tree, and none that was lengthened, shortened or changed', () => {
  for (let size = 1; size <= ENTRIES.length; size++) {
    const head = headOf(size);
    for (let index = 0; index < size; index++) {
      const [leaf, older] = [leafOf(hex(ENTRIES[index])), headOf(index + 1)];
      const [inclusion, consistency] = [inclusionSpans(index, size), consistencySpans(index + 1, size)].map(
        hashesOf,
      );
      expect([
        provesInclusion(leaf, index, head, inclusion),
        provesConsistency(older, head, consistency),
      ]).toEqual([true, true]);
      expect([
        ...spoilt(inclusion).map((proof) => provesInclusion(leaf, index, head, proof)),
        ...spoilt(consistency).map((proof) => provesConsistency(older, head, proof)),
        provesInclusion(leaf, index + 1, head, inclusion),
        provesConsistency({ ...older, root: ENTRIES[0] }, head, consistency),
      ]).not.toContain(true);
    }
  }
});
