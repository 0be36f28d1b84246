import { InvalidArgumentError, Option } from 'commander';
import type { LinkOptions } from '#sdk/link.ts';
import { sendByHttp } from '#sdk/send.ts';
import { USUAL_WAIT_S } from '#sdk/tool-calls.ts';

export const urlOption = (): Option =>
  new Option('--url <url>', "the console's address").env('COUNTERSIGN_URL').default('http://127.0.0.1:4400');

/** The address and the token of a command that calls a server. `whose` completes "Set COUNTERSIGN_TOKEN to". */
export function serverAccess(typed: string, whose: string): LinkOptions {
  const url = typed.trim().replace(/\/$/, '');
  const token = process.env.COUNTERSIGN_TOKEN?.trim();
  if (!token) throw new Error(`Set COUNTERSIGN_TOKEN to ${whose}.`);
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
    throw new Error(`"${typed}" is not an address such as http://127.0.0.1:4400.`);
  return { url, token, send: sendByHttp };
}

export const caseOption = (): Option =>
  new Option(
    '--case <id>',
    'the case that the calls belong to. Without it, the first call opens one',
  ).argParser((id) => id.trim().toUpperCase());

export const waitOption = (): Option =>
  new Option('--wait <seconds>', 'how long a call waits for a decision')
    .default(USUAL_WAIT_S)
    .argParser((typed) => {
      if (/^\s*\d{1,5}(\.\d+)?\s*$/.test(typed)) return Number(typed);
      throw new InvalidArgumentError('It must be a number of seconds.');
    });
