import { Option, type Command } from 'commander';
import { judgeClaim, type ClaimFacts, type Judgement } from '#core/claims/verdict.ts';
import { isObject } from '#core/json/json.ts';
import { parseInstant } from '#core/time/instant.ts';
import type { CompletionClaim } from '#generated/api.ts';
import { conclude } from '../exit.ts';
import { readJsonInput } from '../input.ts';
import { printable, violationLines } from '../report.ts';
import { reportTestRun } from '../test-run.ts';

export function addClaimCommand(program: Command): void {
  const claim = program.command('claim').description('work with a completion claim');
  claim
    .command('verify')
    .description('work out the verdict from the evidence, whatever the claim says of itself')
    .argument('<file>', 'a v0.1 completion claim, or - for standard input')
    .option('--now <time>', 'judge as of this RFC 3339 time, instead of the present')
    .option('--json', 'print the verdict as JSON')
    .action(verifyClaim);
  claim
    .command('test')
    .description('run tests, and post the result to a case with the verifier token in COUNTERSIGN_TOKEN')
    .argument('<case>', 'the id of the case')
    .argument('<command...>', 'the command that runs the tests, after --')
    .addOption(new Option('--url <url>', "the console's address").env('COUNTERSIGN_URL'))
    .option('--name <name>', 'names the suite, so that a later run replaces this one (default: the command)')
    .option('--covers <ids>', 'the changes that it shows, with commas between (default: the file changes)')
    .action(reportTestRun);
}

async function verifyClaim(file: string, options: { now?: string; json?: boolean }): Promise<void> {
  const now = options.now?.trim() ?? new Date().toISOString();
  if (!parseInstant(now)) {
    throw new Error(
      `--now must be an RFC 3339 time with its zone, such as 2026-03-01T12:00:00Z, not "${now}".`,
    );
  }
  const claim = await readClaim(file);
  const judgement = judgeClaim(claim, now);
  const { verdict } = judgement;
  conclude(verdict.state === 'verified', { json: verdict, text: describe(claim, judgement) }, options.json);
}

async function readClaim(file: string): Promise<ClaimFacts> {
  const document = await readJsonInput(file);
  // The contract requires a verdict, but the one that arrives is optional and never read.
  const claim: unknown = isObject(document) ? { ...document, verdict: { state: 'unverified' } } : document;
  const { checkContract } = await import('#contracts/check.ts');
  const violations = checkContract('completion-claim', claim);
  if (violations.length > 0)
    throw new Error(`This is not a valid completion claim.\n${violationLines(violations)}`);
  return claim as CompletionClaim;
}

function describe(claim: ClaimFacts, { verdict, evidence }: Judgement): string {
  const pieces = evidence.map(({ counts, passes, why_not }, index) => {
    const piece = claim.evidence[index];
    const standing = counts
      ? `counts, and ${passes ? 'passes' : 'fails'}.`
      : `does not count. ${why_not.map(({ message }) => message).join(' ')}`;
    return `  Evidence ${index + 1}, ${piece?.check_type} of ${piece?.target}: ${standing}`;
  });
  const unmet = verdict.unmet.map((gap) => `  Unmet: ${gap}`);
  return [`${verdict.state}: ${verdict.reason}`, ...pieces, ...unmet].map(printable).join('\n');
}
