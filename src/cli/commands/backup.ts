import { Option, type Command } from 'commander';

interface Options {
  data: string;
  databaseUrl?: string;
}

const dataOption = (): Option =>
  new Option('--data <dir>', "the installation's data folder").default('.countersign/data');
const databaseOption = (): Option =>
  new Option('--database-url <url>', "the installation's PostgreSQL database").env(
    'COUNTERSIGN_DATABASE_URL',
  );

export function addBackupCommand(program: Command): void {
  program
    .command('backup')
    .description('copy an installation, running or not, into a folder: records, papers and signing key')
    .argument('<folder>', 'where to put it; it must hold no backup yet')
    .addOption(dataOption())
    .addOption(databaseOption())
    .action(async (folder: string, { data, databaseUrl }: Options) =>
      (await import('../transfer.ts')).backUp({ dataDir: data, databaseUrl }, folder),
    );

  program
    .command('restore')
    .description('check that a backup is whole, then fill an empty installation from it, on either store')
    .argument('<folder>', 'what `backup` made')
    .addOption(dataOption())
    .addOption(databaseOption())
    .action(async (folder: string, { data, databaseUrl }: Options) =>
      (await import('../transfer.ts')).restore(folder, { dataDir: data, databaseUrl }),
    );

  program
    .command('copy-to-postgres')
    .description("copy a stopped installation's SQLite data into an empty PostgreSQL database")
    .addOption(dataOption())
    .addOption(databaseOption().makeOptionMandatory())
    .action(async ({ data, databaseUrl }: Options) =>
      (await import('../transfer.ts')).transfer({ dataDir: data }, { dataDir: data, databaseUrl }),
    );
}
