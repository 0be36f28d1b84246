import type { Command } from 'commander';
import type { ProofReport } from '#core/proof/verify-proof.ts';
import { LIMITS } from '#core/service/limits.ts';
import { conclude } from '../exit.ts';
import { readInputAs, readTextInput } from '../input.ts';
import { printable } from '../report.ts';

function linesOf({ fault, title, story, proven, not_proven, gaps }: ProofReport): string[] {
  if (fault) return [`At ${fault.part}: ${fault.reason}`];
  const list = (heading: string, items: string[]): string[] =>
    items.length > 0 ? ['', heading, ...items.map((item) => `  - ${item}`)] : [];
  const told = story.flatMap(({ at, text, details = [] }) => [
    `  ${at.slice(0, 16).replace('T', ' ')}  ${text}`,
    ...details.map((detail) => `${' '.repeat(22)}| ${detail}`),
  ]);
  return [
    title,
    '',
    'What happened (times in UTC)',
    ...told,
    ...list('Proven', proven),
    ...list('Not proven', not_proven),
    ...list('Gaps', gaps),
  ];
}

async function verify(file: string, options: { key: string; json?: boolean }): Promise<void> {
  const { readBundle } = await import('#core/proof/bundle.ts');
  const { readVerifierKey } = await import('#core/proof/note.ts');
  const { headlineOf, verifyProof } = await import('#core/proof/verify-proof.ts');
  const key = await readTextInput(options.key, readVerifierKey);
  const report = await verifyProof(await readInputAs(file, readBundle, LIMITS.proofBytes), key);
  const text = [`${headlineOf(report)}.`, ...linesOf(report)].map(printable).join('\n');
  conclude(report.ok, { json: report, text }, options.json);
}

export function addProofCommand(program: Command): void {
  program
    .command('proof')
    .description("work with a case's proof")
    .command('verify')
    .description('check a proof with no server, and tell what it shows')
    .argument('<file>', 'the proof, or - for standard input')
    .requiredOption('--key <file>', "the ledger's verifier key")
    .option('--json', 'print the result as JSON')
    .action(verify);
}
