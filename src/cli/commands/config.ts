import type { Command } from 'commander';
import { decodeUtf8 } from '#core/json/strict-json.ts';
import { ApiError } from '#core/service/api-error.ts';
import { pinpointViolation } from '#core/text/violation.ts';
import { countOf, spaced } from '#core/text/words.ts';
import type { Config } from '#generated/api.ts';
import type { Link } from '#sdk/link.ts';
import { readInputAs } from '../input.ts';
import { printable } from '../report.ts';
import { serverAccess, urlOption } from '../server-address.ts';

const LARGEST_FILE_BYTES = 1024 * 1024;
const VERBS = { add: 'Add', change: 'Change', draft: 'Open a draft of' };

async function linkTo(url: string, whose: string): Promise<Link> {
  const { createAgent } = await import('#sdk/index.ts');
  return createAgent({ ...serverAccess(url, whose), retryForMs: 0 }).api;
}

async function exportConfig({ url }: { url: string }): Promise<void> {
  const { data } = await (await linkTo(url, "an admin's or an auditor's token")).GET('/control/config');
  process.stdout.write((await import('yaml')).stringify(data, { lineWidth: 0 }));
}

async function applyFile(file: string, { url, dryRun }: { url: string; dryRun?: boolean }): Promise<void> {
  const { readConfigFile } = await import('../config-file.ts');
  const { config, lineOf } = await readInputAs(
    file,
    (bytes) => readConfigFile(decodeUtf8(bytes)),
    LARGEST_FILE_BYTES,
  );
  const api = await linkTo(url, "an admin's token");
  const { data } = await api
    .POST(dryRun ? '/control/config/preview' : '/control/config', { body: config as Config })
    .catch((error: unknown) => {
      const faults = error instanceof ApiError ? error.problem.errors : undefined;
      if (!faults?.length) throw error;
      const lines = faults.map((fault) =>
        printable(`${file}: line ${lineOf(fault.pointer)}: ${pinpointViolation(fault)}.`),
      );
      throw new Error(`Nothing was changed.\n${lines.join('\n')}`);
    });
  const changes = data?.changes ?? [];
  for (const { action, kind, id, next = '' } of changes)
    console.log(printable(`${VERBS[action]} the ${spaced(kind)} ${id}. ${next}`.trim()));
  const count = countOf(changes.length, 'change');
  console.log(
    changes.length === 0
      ? 'The installation already agrees with the file.'
      : dryRun
        ? `A dry run: it would make ${count}.`
        : `Made ${count}.`,
  );
}

export function addConfigCommand(program: Command): void {
  const config = program
    .command('config')
    .description('keep the configuration in a YAML file, with the token in COUNTERSIGN_TOKEN');
  config
    .command('export')
    .description('print modules, connectors, the register, teams and policies')
    .addOption(urlOption())
    .action(exportConfig);
  config
    .command('apply')
    .description('add and change what a file lists; a changed policy becomes a draft in Studio')
    .argument('<file>', 'a YAML file, or - for standard input')
    .addOption(urlOption())
    .option('--dry-run', 'only say what would change')
    .action(applyFile);
}
