import { Option } from 'commander';

export const urlOption = (): Option =>
  new Option('--url <url>', "the console's address").env('COUNTERSIGN_URL').default('http://127.0.0.1:4400');

/** The address and the token of a command that calls a server. `whose` completes "Set COUNTERSIGN_TOKEN to". */
export function serverAccess(typed: string, whose: string): { url: string; token: string } {
  const [url, token] = [typed.trim().replace(/\/$/, ''), process.env.COUNTERSIGN_TOKEN?.trim()];
  if (!token) throw new Error(`Set COUNTERSIGN_TOKEN to ${whose}.`);
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
    throw new Error(`"${typed}" is not an address such as http://127.0.0.1:4400.`);
  return { url, token };
}
