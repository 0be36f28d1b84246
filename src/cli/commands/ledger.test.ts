import { generateKeyPairSync, sign } from 'node:crypto';
import { expect, it } from 'vitest';
import { chainOf } from '#core/testing/chains.ts';
import { runCli } from '../testing/run-cli.ts';

const lines = chainOf(4);
const { record_hash } = JSON.parse(lines[3]);
const [ours, theirs] = [generateKeyPairSync('ed25519'), generateKeyPairSync('ed25519')];
const signature = sign(null, Buffer.from(`{"record_hash":"${record_hash}","seq_no":4}`), ours.privateKey);

const files = {
  'whole.jsonl': `\ufeff${lines.join('\r\n')}\r\n`,
  'cut.jsonl': lines.slice(0, 2).join('\n'),
  'empty.jsonl': '',
  'utf16.jsonl': Buffer.from(`\ufeff${lines.join('\r\n')}`, 'utf16le'),
  'utf16be.jsonl': Buffer.from(lines.join('\n'), 'utf16le').swap16(),
  'point.json': JSON.stringify({ seq_no: 4, record_hash, signature: signature.toString('base64') }),
  'unsigned.json': JSON.stringify({ seq_no: 4, record_hash: record_hash.toUpperCase() }),
  'ours.pem': ours.publicKey.export({ type: 'spki', format: 'pem' }),
  'theirs.pem': theirs.publicKey.export({ type: 'spki', format: 'pem' }),
};
const verify = (args) => runCli(['ledger', 'verify', ...args.split(' '), '--json'], { files });

it.each([
  ['whole.jsonl', 0, { ok: true, records: 4, head: record_hash, broken_at: null }],
  ['whole.jsonl --checkpoint unsigned.json', 0, { ok: true }],
  ['whole.jsonl --checkpoint point.json --public-key ours.pem', 0, { ok: true }],
  ['whole.jsonl --checkpoint point.json --public-key theirs.pem', 1, { ok: false }],
  ['whole.jsonl --checkpoint unsigned.json --public-key ours.pem', 1, { ok: false }],
  ['cut.jsonl --checkpoint point.json', 1, { ok: false, broken_at: 3 }],
  ['empty.jsonl', 1, { ok: false, records: 0 }],
])('%s exits %i', (args, status, report) => {
  const run = verify(args);
  expect(run.status).toBe(status);
  expect(JSON.parse(run.stdout)).toMatchObject(report);
});

const holds = `The chain holds: 4 records, head ${record_hash}\n`;
const contains = `${holds}It contains the checkpoint at record 4,`;

it.each([
  ['whole.jsonl', holds],
  [
    'whole.jsonl --checkpoint point.json',
    `${contains} whose signature was not checked: that needs --public-key.\n`,
  ],
  ['whole.jsonl --checkpoint point.json --public-key ours.pem', `${contains} which this key signed.\n`],
  [
    'whole.jsonl --checkpoint point.json --public-key theirs.pem',
    'Not verified. The checkpoint was not signed by this key.\n',
  ],
])('%s says what it checked', (args, stdout) => {
  expect(runCli(['ledger', 'verify', ...args.split(' ')], { files })).toMatchObject({ stdout });
});

it.each([
  ['whole.jsonl --public-key ours.pem', '--checkpoint'],
  ['whole.jsonl --checkpoint point.json --public-key point.json', 'Ed25519'],
  ['whole.jsonl --checkpoint ours.pem', 'Not JSON'],
  ['utf16.jsonl', 'Not UTF-8'],
  ['utf16be.jsonl', 'Not UTF-8'],
])('%s is unusable', (args, cause) => {
  expect(verify(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});
