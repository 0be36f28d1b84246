import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { excerpt } from '#core/text/words.ts';
import { EXIT } from './exit.ts';
import { printable } from './report.ts';

interface Options {
  url?: string;
  name?: string;
  covers?: string;
}

const LONGEST_NAME = 500;
const RETRY_FOR_MS = 30_000;

async function run([program = '', ...args]: string[]): Promise<{ exit_code: number } | { signal: string }> {
  // The code under test may be the agent's own, and with the token it could vouch for itself.
  const { COUNTERSIGN_TOKEN, ...env } = process.env;
  const ending = once(spawn(program, args, { stdio: 'inherit', env }), 'close').catch((cause: Error) => {
    throw new Error(`${program} could not be run, so nothing was posted: ${cause.message}`, { cause });
  });
  const [code, signal] = (await ending) as [number | null, string];
  return code === null ? { signal } : { exit_code: code };
}

export async function reportTestRun(
  caseId: string,
  command: string[],
  { url, name, covers }: Options,
): Promise<void> {
  const token = process.env.COUNTERSIGN_TOKEN?.trim();
  if (!token) throw new Error('Set COUNTERSIGN_TOKEN to a verifier token.');
  if (!url || !URL.canParse(url.trim())) {
    throw new Error(
      "Give the console's address, such as https://countersign.example, by --url or COUNTERSIGN_URL.",
    );
  }

  const observed_value = await run(command);
  const { createAgent } = await import('#sdk/index.ts');
  const { id, passes } = await createAgent({ url, token, retryForMs: RETRY_FOR_MS }).postEvidence(
    caseId.trim(),
    {
      check_type: 'test_run',
      target: excerpt(name ?? command.join(' '), LONGEST_NAME),
      expected: { exit_code: 0 },
      observed_value,
      covers: covers?.split(',').flatMap((id) => id.trim() || []),
    },
  );
  console.log(printable(`The tests ${passes ? 'passed' : 'failed'}. Recorded on ${caseId.trim()} as ${id}.`));
  process.exitCode = passes ? EXIT.holds : EXIT.doesNotHold;
}
