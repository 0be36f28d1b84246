import { createPublicKey, verify, type KeyObject } from 'node:crypto';
import type { Command } from 'commander';
import { ChainVerifier, checkpointMessage, refuseWideText, type ChainReport } from '#core/ledger/chain.ts';
import { readCheckpoint, type SignedCheckpoint } from '#core/ledger/checkpoint.ts';
import { conclude } from '../exit.ts';
import { readInput, readJsonInput, streamInput } from '../input.ts';

interface Options {
  checkpoint?: string;
  publicKey?: string;
  json?: boolean;
}

export function addLedgerCommand(program: Command): void {
  program
    .command('ledger')
    .description('work with an exported ledger')
    .command('verify')
    .description('check the order, links and hashes of every record')
    .argument('<file>', 'a JSON Lines export, or - for standard input')
    .option('--checkpoint <file>', 'a checkpoint that the chain must contain')
    .option('--public-key <file>', 'the Ed25519 key (PEM) that must have signed the checkpoint')
    .option('--json', 'print the result as JSON')
    .action(verifyLedger);
}

async function verifyLedger(file: string, options: Options): Promise<void> {
  if (options.publicKey && !options.checkpoint) {
    throw new Error('--public-key checks the signature of a checkpoint, so it needs --checkpoint too.');
  }
  const checkpoint = options.checkpoint ? readCheckpoint(await readJsonInput(options.checkpoint)) : undefined;
  const key = options.publicKey ? await readPublicKey(options.publicKey) : undefined;

  let report = await verifyChain(file, checkpoint);
  if (report.ok && checkpoint && key && !isSignedBy(key, checkpoint)) {
    report = { ...report, ok: false, reason: 'The checkpoint was not signed by this key.' };
  }
  const text = report.ok
    ? `The chain holds: ${report.records} records, head ${report.head}`
    : `Not verified. ${report.reason}`;
  conclude(report.ok, { json: report, text }, options.json);
}

async function verifyChain(file: string, checkpoint?: SignedCheckpoint): Promise<ChainReport> {
  const verifier = new ChainVerifier(checkpoint ? [checkpoint] : []);
  const decoder = new TextDecoder();
  let isFirst = true;
  for await (const chunk of streamInput(file)) {
    if (isFirst) refuseWideText(chunk);
    isFirst = false;
    if (!verifier.write(decoder.decode(chunk, { stream: true }))) break;
  }
  verifier.write(decoder.decode());
  return verifier.finish();
}

async function readPublicKey(file: string): Promise<KeyObject> {
  const pem = new TextDecoder().decode(await readInput(file)).replace(/^\s+/gm, '');
  try {
    const key = createPublicKey(pem);
    if (key.asymmetricKeyType === 'ed25519') return key;
  } catch {
    // OpenSSL's own message would not tell the user what to supply.
  }
  throw new Error(`${file}: This is not an Ed25519 public key in PEM form.`);
}

function isSignedBy(key: KeyObject, checkpoint: SignedCheckpoint): boolean {
  const signature = Buffer.from(checkpoint.signature ?? '', 'base64');
  return verify(null, Buffer.from(checkpointMessage(checkpoint)), key, signature);
}
