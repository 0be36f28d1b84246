import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { addBackupCommand } from './commands/backup.ts';
import { addClaimCommand } from './commands/claim.ts';
import { addConfigCommand } from './commands/config.ts';
import { addContractCommand } from './commands/contract.ts';
import { addHashCommand } from './commands/hash.ts';
import { addHookCommand } from './commands/hook.ts';
import { addLedgerCommand } from './commands/ledger.ts';
import { addMcpCommand } from './commands/mcp.ts';
import { addProofCommand } from './commands/proof.ts';
import { addResetPasswordCommand } from './commands/reset-password.ts';
import { addRunCommand } from './commands/run.ts';
import { addServeCommand } from './commands/serve.ts';
import { EXIT } from './exit.ts';

const program = new Command('countersign')
  .description('Supervise AI agents that change real systems, and check the record.')
  .version(version)
  .exitOverride();

addBackupCommand(program);
addClaimCommand(program);
addConfigCommand(program);
addContractCommand(program);
addHashCommand(program);
addHookCommand(program);
addLedgerCommand(program);
addMcpCommand(program);
addProofCommand(program);
addResetPasswordCommand(program);
addRunCommand(program);
addServeCommand(program);

try {
  await program.parseAsync();
} catch (error) {
  // Commander has already printed its own errors, and its help.
  if (!(error instanceof CommanderError)) console.error(`countersign: ${(error as Error).message}`);
  process.exitCode =
    error instanceof CommanderError && error.exitCode === 0 ? EXIT.holds : EXIT.unusableInput;
}
