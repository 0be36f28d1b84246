import { Option, type Command } from 'commander';
import type { Installation } from '../serve.ts';

export function addResetPasswordCommand(program: Command): void {
  program
    .command('reset-password')
    .description("end a person's password and sessions, and print a one-time link to choose a new password")
    .argument('<email>', "the person's e-mail address")
    .option('--passkeys', 'remove their passkeys too')
    .option('--data <dir>', 'where data is kept (default: .countersign/data)')
    .addOption(
      new Option('--database-url <url>', 'the PostgreSQL database that holds the data').env(
        'COUNTERSIGN_DATABASE_URL',
      ),
    )
    .action(async (email: string, installation: Installation) =>
      (await import('../reset-password.ts')).printResetLink(email, installation),
    );
}
