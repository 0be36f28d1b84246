import type { Command } from 'commander';
import { caseOption, serverAccess, urlOption, waitOption } from '../server-address.ts';

/** Claude Code lets a call through after any other failure of a hook. */
const BLOCK = 2;
/** On top of --wait, for a server or an input that has hung. */
const GRACE_S = 8;

function block(reason: string): never {
  console.error(`Countersign could not check this call, so it is blocked. ${reason}`);
  process.exit(BLOCK);
}

async function run({ url, case: caseId, wait }: { url: string; case?: string; wait: number }): Promise<void> {
  process.on('uncaughtException', ({ message }) => block(message));
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => block(`It got ${signal}.`));
  setTimeout(() => block('No answer came in time.'), (wait + GRACE_S) * 1000).unref();
  try {
    const { answerHook } = await import('../claude-code-hook.ts');
    const answer = await answerHook(process.stdin, () => ({
      ...serverAccess(url, "an agent's token"),
      caseId,
      waitSeconds: wait,
    }));
    if (answer) console.log(JSON.stringify(answer));
  } catch (error) {
    block((error as Error).message);
  }
}

export function addHookCommand(program: Command): void {
  program
    .command('hook')
    .description("put a coding agent's own tools behind policy and gates")
    .command('claude-code')
    .description('answer a PreToolUse hook, or record a PostToolUse, with the token in COUNTERSIGN_TOKEN')
    .addOption(urlOption())
    .addOption(caseOption())
    .addOption(waitOption())
    .action(run);
}
