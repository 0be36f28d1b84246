import type { Command } from 'commander';
import { hashJson } from '#core/json/hash.ts';
import { readJsonInput } from '../input.ts';

export function addHashCommand(program: Command): void {
  program
    .command('hash')
    .description('print the SHA-256 of a JSON value in its RFC 8785 form')
    .argument('<file>', 'a JSON file, or - for standard input')
    .action(async (file: string) =>
      console.log(hashJson(await readJsonInput(file, { roundDecimals: true }))),
    );
}
