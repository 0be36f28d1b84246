import { InvalidArgumentError, type Command } from 'commander';
import { serverAccess, urlOption } from '../server-address.ts';

interface Flags {
  url: string;
  profile?: string;
  concurrency: number;
  maxTurns?: number;
  maxTokens?: number;
  maxMinutes?: number;
}

function count(typed: string): number {
  if (/^\s*[1-9]\d{0,9}\s*$/.test(typed)) return Number(typed);
  throw new InvalidArgumentError('It must be a whole number above 0.');
}

async function run({ url, profile, concurrency, maxTurns, maxTokens, maxMinutes }: Flags): Promise<void> {
  const access = serverAccess(url, "an agent's token. Under --demo, that is demo-agent");
  const model = (await import('#server/platform/settings.ts')).readSettings(process.env);
  if (!model.MODEL_URL || !model.MODEL)
    throw new Error("Set COUNTERSIGN_MODEL_URL to the model's base URL, and COUNTERSIGN_MODEL to its name.");
  const { runCases, USUAL_BUDGET: usual } = await import('#runner/runner.ts');
  const stop = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) process.once(name, () => stop.abort());
  console.log(`Working this agent's cases at ${access.url}, with ${model.MODEL}.`);
  await runCases({
    ...access,
    model,
    concurrency,
    profile: profile?.trim().toLowerCase(),
    signal: stop.signal,
    budget: {
      turns: maxTurns ?? usual.turns,
      tokens: maxTokens ?? usual.tokens,
      ms: maxMinutes ? maxMinutes * 60_000 : usual.ms,
    },
    onFault: (id, { message }) => console.error(`${id}: ${message}`),
  });
}

export function addRunCommand(program: Command): void {
  program
    .command('run')
    .description("work an agent's cases from published profiles, with the token in COUNTERSIGN_TOKEN")
    .addOption(urlOption())
    .option('--profile <key>', 'the profile for a stage whose agent names none')
    .option('--concurrency <cases>', 'how many cases to work at once', count, 8)
    .option('--max-turns <turns>', "a case's budget of turns (default: 200)", count)
    .option('--max-tokens <tokens>', "a case's budget of tokens (default: 3000000)", count)
    .option('--max-minutes <minutes>', "a case's budget of time with the model (default: 60)", count)
    .action(run);
}
