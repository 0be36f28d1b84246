import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { EXIT } from './exit.ts';

const program = new Command('countersign')
  .description('Supervise AI agents that change real systems, and check the record.')
  .version(version)
  .exitOverride();

const commands = import.meta.glob<(program: Command) => void>(['./commands/*.ts', '!**/*.test.ts'], {
  eager: true,
  import: 'register',
});
for (const register of Object.values(commands)) register(program);

try {
  await program.parseAsync();
} catch (error) {
  // Commander has already printed its own errors, and its help.
  if (!(error instanceof CommanderError)) console.error(`countersign: ${(error as Error).message}`);
  process.exitCode =
    error instanceof CommanderError && error.exitCode === 0 ? EXIT.holds : EXIT.unusableInput;
}
