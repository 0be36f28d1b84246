import { ed25519 } from '@noble/curves/ed25519.js';
import { expect, it } from 'vitest';
import { checkpointText, openCheckpoint, readVerifierKey, signNote, writeVerifierKey } from './note.ts';
import fixture from './testing/go-note.json';

// Go's golang.org/x/mod/sumdb/note opened `ours` with `key`, and then added a signature of its own to make `cosigned`.
const seed = Buffer.from(fixture.seed, 'hex');
const key = { name: 'countersign/0123456789abcdef', publicKey: ed25519.getPublicKey(seed) };
const head = { size: 273, root: new Uint8Array(32).fill(7) };

it('writes the very key and note that Go accepted', () => {
  expect(writeVerifierKey(key)).toBe(fixture.key);
  expect(signNote(checkpointText(key.name, head), key, (bytes) => ed25519.sign(bytes, seed))).toBe(
    fixture.ours,
  );
});

it('opens a note that Go has signed too, and reads a key however it was saved', () => {
  expect(openCheckpoint(fixture.cosigned, readVerifierKey(`\uFEFF ${fixture.key}\r\n\r\n`))).toEqual(head);
  // A witness signs the same text, and is not the ledger.
  expect(openCheckpoint(fixture.cosigned, readVerifierKey(fixture.witness_key))).toBeUndefined();
});

it.each([
  ['another size', (note) => note.replace('273', '274')],
  ['no signature', (note) => note.slice(0, note.indexOf('—'))],
  ['text after its signatures', (note) => `${note}more\n`],
  ['no last line break', (note) => note.trim()],
])('refuses a note with %s', (_, edit) => expect(openCheckpoint(edit(fixture.ours), key)).toBeUndefined());

it.each(['', 'a+b+c', fixture.key.replace('countersign', 'other'), '-----BEGIN PUBLIC KEY-----'])(
  'refuses the key %j',
  (text) => expect(() => readVerifierKey(text)).toThrow(/not a verifier key/),
);
