import { InvalidArgumentError, Option, type Command } from 'commander';
import type { ServeOptions } from '../serve.ts';

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text.trim()) && Number(text) < 65_536) return Number(text);
  throw new InvalidArgumentError('A port is a whole number from 0 to 65535.');
}

function parseBasePath(text: string): string {
  const segments = text.trim().split('/').filter(Boolean);
  if (segments.every((segment) => /^\w[\w.~-]*$/.test(segment)))
    return segments.map((segment) => `/${segment}`).join('');
  throw new InvalidArgumentError(
    'A base path is letters, digits and dashes between slashes, such as /console.',
  );
}

function parseUrl(text: string): string {
  const url = URL.parse(text.trim());
  if (url && /^https?:\/\/[^*]+$/.test(url.origin) && url.href === url.origin + url.pathname)
    return url.origin + parseBasePath(url.pathname);
  throw new InvalidArgumentError('Give one plain address, such as https://countersign.example.com.');
}

function addOrigin(text: string, earlier: string[] = []): string[] {
  return [...earlier, new URL(parseUrl(text)).origin];
}

export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .description('serve the console, its API and its hub')
    .option('--demo', 'serve a made-up organisation with scripted agents')
    .option('--port <n>', 'the port; 0 picks a free one', parsePort, 4400)
    .option('--host <host>', 'the address to listen on', '127.0.0.1')
    .option('--data <dir>', 'where data is kept (default: .countersign/data, or .countersign/demo)')
    .addOption(new Option('--database-url <url>', 'keep data in PostgreSQL').env('COUNTERSIGN_DATABASE_URL'))
    .option('--base-path <path>', 'serve under a prefix, such as /console', parseBasePath)
    .option('--public-url <url>', 'the address that browsers use, when a proxy stands in front', parseUrl)
    .option(
      '--console-url <url>',
      'where the console is, when it is hosted elsewhere as static files',
      parseUrl,
    )
    .option(
      '--allow-origin <origin>',
      'let pages of this origin call the API and the hub; may be repeated',
      addOrigin,
    )
    .option(
      '--plugin <module>',
      'a package or file that adds a kind of connector; may be repeated',
      (module, earlier: string[] = []) => [...earlier, module],
    )
    .option('--expose-demo', 'let --demo listen beyond loopback, although anyone can then sign in as anyone')
    .action(async (options: ServeOptions) => (await import('../serve.ts')).serve(options));
}
