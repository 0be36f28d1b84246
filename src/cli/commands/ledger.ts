import type { Command } from 'commander';
import { ChainVerifier, refuseWideText, type ChainReport } from '#core/ledger/chain.ts';
import { readCheckpoint, type SignedCheckpoint } from '#core/ledger/checkpoint.ts';
import { conclude } from '../exit.ts';
import { readJsonInput, readTextInput, streamInput } from '../input.ts';
import { urlOption } from '../server-address.ts';
import type { WatchOptions } from '../watch-ledger.ts';

interface Options {
  checkpoint?: string;
  publicKey?: string;
  json?: boolean;
}

export function addLedgerCommand(program: Command): void {
  const ledger = program.command('ledger').description('check an exported ledger, or watch a live one');
  ledger
    .command('verify')
    .description('check the order, links and hashes of every record')
    .argument('<file>', 'a JSON Lines export, or - for standard input')
    .option('--checkpoint <file>', 'a checkpoint that the chain must contain')
    .option('--public-key <file>', 'the Ed25519 key (PEM) that must have signed the checkpoint')
    .option('--json', 'print the result as JSON')
    .action(verifyLedger);
  ledger
    .command('watch')
    .description("prove that a server's ledger only ever grows, with an auditor's token in COUNTERSIGN_TOKEN")
    .addOption(urlOption())
    .requiredOption('--key <file>', "the ledger's verifier key")
    .requiredOption('--state <file>', 'where the last proven checkpoint is kept')
    .option('--every <seconds>', 'how often to look', '60')
    .option('--once', 'look once, and exit')
    .option('--json', 'print each result as JSON')
    .action(async (options: WatchOptions) => (await import('../watch-ledger.ts')).watchLedger(options));
}

async function verifyLedger(file: string, options: Options): Promise<void> {
  if (options.publicKey && !options.checkpoint) {
    throw new Error('--public-key checks the signature of a checkpoint, so it needs --checkpoint too.');
  }
  const checkpoint = options.checkpoint ? readCheckpoint(await readJsonInput(options.checkpoint)) : undefined;
  const { hasSigned, readPublicKey } = await import('#core/ledger/checkpoint-signature.ts');
  const key = options.publicKey ? await readTextInput(options.publicKey, readPublicKey) : undefined;

  let report = await verifyChain(file, checkpoint);
  if (report.ok && checkpoint && key && !hasSigned(key, checkpoint)) {
    report = { ...report, ok: false, reason: 'The checkpoint was not signed by this key.' };
  }
  const lines = [
    report.ok
      ? `The chain holds: ${report.records} records, head ${report.head}`
      : `Not verified. ${report.reason}`,
  ];
  if (report.ok && checkpoint) {
    const signature = key
      ? 'which this key signed'
      : 'whose signature was not checked: that needs --public-key';
    lines.push(`It contains the checkpoint at record ${checkpoint.seq_no}, ${signature}.`);
  }
  conclude(report.ok, { json: report, text: lines.join('\n') }, options.json);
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
