import type { Command } from 'commander';
import { conclude } from '../exit.ts';
import { readJsonInput } from '../input.ts';
import { violationLines } from '../report.ts';

interface Options {
  json?: boolean;
}

const NAME_WIDTH = 24;

export function addContractCommand(program: Command): void {
  const contract = program.command('contract').description('check documents against the contracts');
  contract
    .command('list')
    .description('name every contract, with its status')
    .option('--json', 'print the list as JSON')
    .action(listContracts);
  contract
    .command('check')
    .description("check a document against a contract's schema and semantic rules")
    .argument('<name>', 'a name from `contract list`')
    .argument('<file>', 'a JSON file, or - for standard input')
    .option('--json', 'print the result as JSON')
    .action(checkDocument);
  contract
    .command('fixtures')
    .description('check that each valid fixture passes, and that each broken one is refused for its reason')
    .option('--json', 'print the result as JSON')
    .action(checkAllFixtures);
}

async function listContracts(options: Options): Promise<void> {
  const { CONTRACT_SCHEMAS } = await import('#contracts/schemas.ts');
  const contracts = [...CONTRACT_SCHEMAS].map(([name, schema]) => ({
    name,
    status: String(schema['x-status']),
    title: String(schema.title),
  }));
  const lines = contracts.map(
    ({ name, status, title }) => name.padEnd(NAME_WIDTH) + status.padEnd(8) + title,
  );
  conclude(true, { json: contracts, text: lines.join('\n') }, options.json);
}

async function checkDocument(typedName: string, file: string, options: Options): Promise<void> {
  const { checkContract } = await import('#contracts/check.ts');
  const contract = typedName.trim().toLowerCase();
  const violations = checkContract(contract, await readJsonInput(file));
  const ok = violations.length === 0;
  const text = ok ? `It meets ${contract}.` : `It does not meet ${contract}.\n${violationLines(violations)}`;
  conclude(ok, { json: { ok, contract, violations }, text }, options.json);
}

async function checkAllFixtures(options: Options): Promise<void> {
  const { CONTRACT_NAMES } = await import('#contracts/check.ts');
  const { checkFixtures } = await import('#contracts/fixtures.ts');
  const contracts = CONTRACT_NAMES.map(checkFixtures);
  const held = contracts.filter(({ faults }) => faults.length === 0).length;
  const lines = contracts.map(({ contract, expected, faults }) =>
    faults.length === 0
      ? `ok    ${contract.padEnd(NAME_WIDTH)}refuses ${expected?.pointer} [${expected?.rule}]`
      : `FAIL  ${contract.padEnd(NAME_WIDTH)}${faults.join(' ')}`,
  );
  const ok = held === contracts.length;
  const text = [...lines, `The fixtures of ${held} of ${contracts.length} contracts hold.`].join('\n');
  conclude(ok, { json: { ok, contracts }, text }, options.json);
}
