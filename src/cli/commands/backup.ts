import { Option, type Command } from 'commander';
import type { StorePlace } from '../../server/platform/store/open.ts';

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

async function transfer(from: StorePlace, to: StorePlace): Promise<void> {
  await (await import('../transfer.ts')).transfer(from, to);
}

export function register(program: Command): void {
  program
    .command('backup')
    .description('copy an installation, running or not, into a folder: records, papers and signing key')
    .argument('<folder>', 'where to put it; it must hold no backup yet')
    .addOption(dataOption())
    .addOption(databaseOption())
    .action((folder: string, { data, databaseUrl }: Options) =>
      transfer({ dataDir: data, databaseUrl }, { dataDir: folder }),
    );

  program
    .command('restore')
    .description('fill an empty installation, on either store, from a backup')
    .argument('<folder>', 'what `backup` made')
    .addOption(dataOption())
    .addOption(databaseOption())
    .action((folder: string, { data, databaseUrl }: Options) =>
      transfer({ dataDir: folder }, { dataDir: data, databaseUrl }),
    );

  program
    .command('copy-to-postgres')
    .description("copy a stopped installation's SQLite data into an empty PostgreSQL database")
    .addOption(dataOption())
    .addOption(databaseOption().makeOptionMandatory())
    .action(({ data, databaseUrl }: Options) => transfer({ dataDir: data }, { dataDir: data, databaseUrl }));
}
