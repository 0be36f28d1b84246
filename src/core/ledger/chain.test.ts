import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ChainVerifier, GENESIS_HASH, sealRecord } from './chain.ts';
import { canonicalJson, sha256Hex } from '../json/hash.ts';
import { chainOf } from '../testing/chains.ts';

function verify(lines, checkpoints = []) {
  const verifier = new ChainVerifier(checkpoints);
  verifier.write(lines.join('\n'));
  return verifier.finish();
}

const lines = chainOf(5);
const last = JSON.parse(lines[4]);

describe('the chain', () => {
  it('hashes the canonical form of a body, in whatever order its keys come', () => {
    const values = fc.oneof(fc.jsonValue(), fc.dictionary(fc.nat(20).map(String), fc.nat()));
    fc.assert(
      fc.property(values, (value) => {
        const canonical = canonicalJson({ seq_no: 1, value });
        for (const body of [{ value, seq_no: 1 }, JSON.parse(canonical)]) {
          expect(sealRecord(body, GENESIS_HASH).recordHash).toBe(sha256Hex(GENESIS_HASH + canonical));
        }
      }),
    );
  });

  it('holds however the text is cut into pieces, with CRLF and blank lines', () => {
    const text = lines.join('\r\n\r\n');
    fc.assert(
      fc.property(fc.nat(text.length), (cut) => {
        const verifier = new ChainVerifier([last]);
        verifier.write(text.slice(0, cut));
        verifier.write(text.slice(cut));
        expect(verifier.finish()).toMatchObject({ ok: true, records: 5, head: last.record_hash });
      }),
    );
  });

  it.each([
    ['an edit', lines.with(2, lines[2].replace('"rows":1', '"rows":2')), 3, 'hash'],
    ['a removal', lines.toSpliced(1, 1), 2, 'missing'],
    ['a repeat', lines.toSpliced(1, 0, lines[0]), 2, 'out of order'],
    ['a record of another chain', lines.with(3, chainOf(5, 'other')[3]), 4, 'link'],
    ['a shadowed key', lines.with(1, lines[1].replace('{', '{"rows":9,')), 2, 'duplicate key'],
    ['a lone surrogate', [sealRecord({ a: '\ud800', seq_no: 1 }, GENESIS_HASH).line], 1, 'surrogate'],
    ['a line that is not JSON', lines.with(4, '{"seq'), 5, 'cannot be read'],
    ['a line that is not an object', lines.with(0, 'null'), 1, 'object'],
    ['an endless line', ['x'.repeat(2 ** 20 + 1)], 1, '1 MiB'],
    ['no record at all', [], 1, 'empty'],
  ])('names the position of %s', (_name, broken, position, reason) => {
    expect(verify(broken)).toMatchObject({
      ok: false,
      broken_at: position,
      reason: expect.stringContaining(reason),
    });
  });

  it.each([
    ['a cut tail', lines.slice(0, 3), 4],
    ['a rewritten chain', chainOf(6, 'other'), 5],
  ])('needs a checkpoint to catch %s', (_name, forged, position) => {
    expect(verify(forged).ok).toBe(true);
    expect(verify(forged, [last])).toMatchObject({ ok: false, broken_at: position });
  });
});
